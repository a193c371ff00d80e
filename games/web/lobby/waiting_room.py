"""A guest's own page in a lobby. The host's has more buttons."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from games import bots
from games.links import absolute
from games.models.lobby import Guest
from games.services.accounts import sign_in
from games.services.accounts.people import clean_name
from games.services.lobby import create, invitations, notices, seats, start
from games.services.lobby.transaction import LockedLobby, State, locked_lobby
from games.services.refused import Refused
from games.web.keys import clean_key
from games.web.lobby import visitor
from games.wording import words_for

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
                messages.success(request, words_for(guest.game)(remark))
            return redirect(request.path)
    lobby = LockedLobby.of(guest.game)
    if lobby.is_open and guest.state != State.REMOVED:
        return visitor.show(request, "lobby", refused, **_context(request, lobby, guest))
    # An invitation may have been forwarded, so its link alone never opens a hand.
    trusted = guest.link_key in request.session.get(ADMITTED, ()) or visitor.signed_in(request) == guest.address
    player = guest.game.players.filter(address=guest.address, left="").first()
    if player and trusted:
        return redirect(reverse("seat", args=[player.link_key]))
    return visitor.show(request, "over", game=guest.game, guest=guest, seated=bool(player), hosts=lobby.hosts(guest))


def _act(request: HttpRequest, guest: Guest) -> list[str]:
    with locked_lobby(guest.game_id) as lobby:
        lobby.require_open()
        visitor.only_once(request)
        guest = lobby.guest(guest.address) or guest
        assert guest.address
        hosts, action = lobby.hosts(guest), visitor.field(request, "do")
        first = not lobby.row.confirmed if hosts else guest.state in (State.INVITED, State.KNOCKING)
        sign_in.note_time_zone(guest.address, visitor.field(request, "zone"), proven=True)
        if action in ("seat", "leave"):
            remarks = _choose(request, lobby, guest, action == "seat")
        elif action == "child":
            seats.add_child(lobby, visitor.field(request, "child"), guest.suspect)
            remarks = [f"{clean_name(visitor.field(request, 'child'))} plays with you."]
        elif hosts:
            remarks = _host(request, lobby, action)
        else:
            raise Refused("not_host", "Only the host can do that.")
    if first and (hosts or guest.state == State.JOINED):
        request.session[ADMITTED] = [*request.session.get(ADMITTED, ()), guest.link_key][-MOST_ADMITTED:]
    return [] if lobby.game.started else remarks


def _choose(request: HttpRequest, lobby: LockedLobby, guest: Guest, yes: bool) -> list[str]:
    suspect = visitor.field(request, "suspect")
    if "name" in request.POST:
        guest.name = clean_name(visitor.field(request, "name"))
    start.answer(lobby, guest, yes, suspect.removeprefix("with ") or None, suspect.startswith("with "))
    return [f"You play {lobby.edition.name(guest.suspect)}." if yes else "You have no seat in this game."]


def _host(request: HttpRequest, lobby: LockedLobby, action: str) -> list[str]:
    match action.split():
        case ["confirm"]:
            remarks = ["Your game is open.", *create.confirm(lobby)]
            start.start_if_ready(lobby)
            return remarks
        case ["invite"]:
            people = visitor.people_in(visitor.field(request, "friends"))
            if not people:
                raise Refused("empty", "Type the address of whoever you want to invite.")
            return [invitations.invite(lobby, person.address, person.name) for person in people]
        case ["bot"]:
            seats.add_bot(lobby, visitor.field(request, "level"))
            return ["A bot has taken a seat."]
        case ["remove", number]:
            for guest in [guest for guest in lobby.guests() if str(guest.id) == number]:
                invitations.remove(lobby, guest)
                return [f"{guest.name or 'The bot'} is off the list."]
            raise Refused("gone", "They are off the list already.")
        case ["start", *fill]:
            start.start(lobby, fill="normal" if fill else None)
            return []
        case ["cancel"]:
            start.call_off(lobby, "The host has called the game off.")
            return []
    raise Refused("no_action", "That button does nothing here.")


def _context(request: HttpRequest, lobby: LockedLobby, guest: Guest) -> dict[str, Any]:
    edition, hosts = lobby.edition, lobby.hosts(guest)
    others = [other for other in seats.holders(lobby) if other != guest]
    free = seats.free_suspects(lobby, others)
    sharers = {other.suspect: other for other in reversed(others) if other.address and other.state == State.JOINED}
    suspects = [
        {"id": s, "name": edition.short(s), "free": s in free or s == guest.suspect, "sharer": sharers.get(s)}
        for s in edition.suspects
    ]
    unseated = (State.LISTED, State.INVITED, State.BOUNCED, State.DECLINED) if hosts else (State.INVITED,)
    share = reverse("join", args=[lobby.row.share_key])
    return {
        **table_of(lobby),
        "guest": guest,
        "hosts": hosts,
        "joined": guest.state == State.JOINED,
        "lobby": lobby.row,
        "suspects": suspects,
        "unseated": [other for other in lobby.guests(*unseated) if other != guest],
        "unanswered": lobby.guests(State.INVITED),
        "not_ready": (why := start.not_ready(lobby)) and words_for(lobby.game)(why),
        "has_room": len(lobby.seats()) < lobby.capacity,
        "levels": list(bots.LEVELS),
        "share": absolute(share) or request.build_absolute_uri(share),
    }


def table_of(lobby: LockedLobby) -> dict[str, Any]:
    """What anyone with a link to the lobby may see."""
    return {
        "game": lobby.game,
        "host": lobby.host,
        "edition": lobby.edition,
        "seats": lobby.seats(),
        "capacity": lobby.capacity,
        "rules": [(rule.title, rule.line) for rule in notices.house_rules(lobby.game.house_rules)],
    }
