"""A guest's own page in a lobby. The host's has more buttons."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games import bots, links
from games.models.lobby import Guest
from games.services.lobby import dealing, inviting, notices, opening, seating, signing_in
from games.services.lobby.gathering import Gathering, State, gather
from games.services.people import clean_name
from games.services.refused import Refused
from games.web.lobby import visitor
from games.web.visit import clean_key

ADMITTED = "admitted"  # in the session: the lobby links that this browser was the first to say yes to
MOST_ADMITTED = 10


def page(request: HttpRequest, key: str) -> HttpResponse:
    guests = Guest.objects.filter(address__person__banned=False).select_related("game__host", "address__person")
    guest, refused = get_object_or_404(guests, link_key=clean_key(key)), None
    if request.method == "POST" and not guest.game.started:
        try:
            remarks = _act(request, guest)
        except Refused as fault:
            refused = fault
        else:
            for remark in remarks:
                messages.success(request, remark)
            return redirect(request.path)
    gathering = Gathering.of(guest.game)
    if gathering.is_open and guest.state != State.REMOVED:
        return visitor.show(request, "lobby", refused, **_context(request, gathering, guest))
    # An invitation may have been forwarded, so its link alone never opens a hand.
    trusted = guest.link_key in request.session.get(ADMITTED, ()) or visitor.signed_in(request) == guest.address
    player = guest.game.players.filter(address=guest.address, left="").first()
    if player and trusted:
        return redirect(links.seat(player.link_key))
    return visitor.show(
        request, "over", game=guest.game, guest=guest, seated=bool(player), hosts=gathering.hosts(guest)
    )


def _act(request: HttpRequest, guest: Guest) -> list[str]:
    with gather(guest.game_id) as gathering:
        gathering.require_open()
        visitor.only_once(request)
        guest = gathering.guest(guest.address) or guest
        assert guest.address
        hosts, action = gathering.hosts(guest), visitor.field(request, "do")
        first = not gathering.lobby.confirmed if hosts else guest.state in (State.INVITED, State.KNOCKING)
        signing_in.note_time_zone(guest.address, visitor.field(request, "zone"), proven=True)
        if action in ("seat", "leave"):
            remarks = _choose(request, gathering, guest, action == "seat")
        elif action == "child":
            seating.add_child(gathering, visitor.field(request, "child"), guest.suspect)
            remarks = [f"{clean_name(visitor.field(request, 'child'))} plays with you."]
        elif hosts:
            remarks = _host(request, gathering, action)
        else:
            raise Refused("not_host", "Only the host can do that.")
    if first and (hosts or guest.state == State.JOINED):
        request.session[ADMITTED] = [*request.session.get(ADMITTED, ()), guest.link_key][-MOST_ADMITTED:]
    return [] if gathering.row.started else remarks


def _choose(request: HttpRequest, gathering: Gathering, guest: Guest, yes: bool) -> list[str]:
    suspect = visitor.field(request, "suspect")
    if "name" in request.POST:
        guest.name = clean_name(visitor.field(request, "name"))
    dealing.answer(gathering, guest, yes, suspect.removeprefix("with ") or None, suspect.startswith("with "))
    return [f"You play {gathering.edition.name(guest.suspect)}." if yes else "You have no seat in this game."]


def _host(request: HttpRequest, gathering: Gathering, action: str) -> list[str]:
    match action.split():
        case ["confirm"]:
            remarks = ["Your game is open.", *opening.confirm(gathering)]
            dealing.start_if_ready(gathering)
            return remarks
        case ["invite"]:
            people = visitor.people_in(visitor.field(request, "friends"))
            if not people:
                raise Refused("empty", "Type the address of whoever you want to invite.")
            return [inviting.invite(gathering, person.address, person.name) for person in people]
        case ["bot"]:
            seating.add_bot(gathering, visitor.field(request, "level"))
            return ["A bot has taken a seat."]
        case ["remove", number]:
            for guest in [guest for guest in gathering.guests() if str(guest.id) == number]:
                inviting.remove(gathering, guest)
                return [f"{guest.name or 'The bot'} is off the list."]
            raise Refused("gone", "They are off the list already.")
        case ["start", *fill]:
            dealing.start(gathering, fill="normal" if fill else None)
            return []
        case ["cancel"]:
            dealing.call_off(gathering, "The host has called the game off.")
            return []
    raise Refused("no_action", "That button does nothing here.")


def _context(request: HttpRequest, gathering: Gathering, guest: Guest) -> dict[str, Any]:
    edition, hosts = gathering.edition, gathering.hosts(guest)
    others = [other for other in seating.holders(gathering) if other != guest]
    free = seating.free_suspects(gathering, others)
    sharers = {other.suspect: other for other in reversed(others) if other.address and other.state == State.JOINED}
    suspects = [
        {"id": s, "name": edition.short(s), "free": s in free or s == guest.suspect, "sharer": sharers.get(s)}
        for s in edition.suspects
    ]
    unseated = (State.LISTED, State.INVITED, State.BOUNCED, State.DECLINED) if hosts else (State.INVITED,)
    share = links.share(gathering.lobby.share_key)
    return {
        **table_of(gathering),
        "guest": guest,
        "hosts": hosts,
        "joined": guest.state == State.JOINED,
        "lobby": gathering.lobby,
        "suspects": suspects,
        "unseated": [other for other in gathering.guests(*unseated) if other != guest],
        "unanswered": gathering.guests(State.INVITED),
        "not_ready": dealing.not_ready(gathering),
        "has_room": len(gathering.seats()) < gathering.capacity,
        "levels": list(bots.LEVELS),
        "share": links.absolute(share) or request.build_absolute_uri(share),
    }


def table_of(gathering: Gathering) -> dict[str, Any]:
    """What anyone with a link to the lobby may see."""
    return {
        "game": gathering.row,
        "host": gathering.host,
        "edition": gathering.edition,
        "seats": gathering.seats(),
        "capacity": gathering.capacity,
        "rules": [rule.split(": ", 1) for rule in notices.house_rules(gathering.row.house_rules)],
    }
