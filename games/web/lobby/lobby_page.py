"""A guest's own page in a lobby. The host's has more buttons."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from games import bots
from games.links import absolute
from games.models.lobby import Guest, bot_name
from games.services import dispatch
from games.services.accounts import sign_in
from games.services.lobby import notices, rematch, seats, start
from games.services.lobby.transaction import UNSEATED, LockedLobby, State
from games.web.keys import clean_key, find_player
from games.web.lobby import visitor
from games.web.lobby.forms import IN_A_LOBBY, ActionForm, action_form
from games.wording import speak, words_for

MOST_ADMITTED = 10


def page(request: HttpRequest, key: str) -> HttpResponse:
    guests = Guest.objects.filter(address__person__banned=False).select_related(
        "game__host", "game__lobby", "address__person"
    )
    guest, form = get_object_or_404(guests, link_key=clean_key(key)), action_form(request.POST, IN_A_LOBBY)
    speak(guest.address.person.language if guest.address else None)
    if not guest.game.started and visitor.takes(request, form):
        if _act(request, guest, form):
            return redirect(request.path)
        guest = guests.get(id=guest.id)
    lobby = LockedLobby.of(guest.game)
    if lobby.is_open and guest.state != State.REMOVED:
        return visitor.show(request, "lobby", **_context(request, lobby, guest))
    player = guest.game.players.filter(address=guest.address, left="").first()
    if player and _is_theirs(request, guest):
        return redirect("seat", player.link_key)
    return visitor.show(request, "over", game=guest.game, guest=guest, seated=bool(player), hosts=lobby.hosts(guest))


def from_seat(request: HttpRequest, key: str) -> HttpResponse:
    """The rematch of a finished game. A seat's link shows how it stands, and gives no power in it."""
    player = find_player(key)
    row = rematch.latest(player.game) if player else None
    if not (player and row):
        raise Http404
    lobby = LockedLobby(row.game, row)
    guest = lobby.guest(player.address)
    if guest and _is_theirs(request, guest):
        return redirect("lobby", guest.link_key)
    if lobby.is_open:
        return visitor.show(request, "rematch", guest=guest, **table_of(lobby))
    return visitor.show(request, "over", game=row.game, seated=bool(guest and guest.state == State.JOINED))


def _is_theirs(request: HttpRequest, guest: Guest) -> bool:
    """An invitation may have been forwarded, so its link alone never opens a hand."""
    return guest.link_key in request.session.get(visitor.ADMITTED, ()) or visitor.signed_in(request) == guest.address


def _act(request: HttpRequest, guest: Guest, form: ActionForm) -> bool:
    assert guest.address
    sign_in.note_time_zone(guest.address, form.cleaned_data["zone"], visitor.signed_in(request) == guest.address)
    answer = dispatch.from_guest(guest, form.orders, form.origin)
    if not answer.snag and seats.admit_browser(guest):
        admitted = [*request.session.get(visitor.ADMITTED, ()), guest.link_key]
        request.session[visitor.ADMITTED] = admitted[-MOST_ADMITTED:]
    guest.game.refresh_from_db(fields=["started"])
    return bool(guest.game.started) or visitor.settled(request, guest.game, answer)


def _context(request: HttpRequest, lobby: LockedLobby, guest: Guest) -> dict[str, Any]:
    edition, hosts = lobby.edition, lobby.hosts(guest)
    others = [other for other in seats.holders(lobby) if other != guest]
    free = seats.free_suspects(lobby, others)
    sharers = {other.suspect: other for other in reversed(others) if other.address and other.state == State.JOINED}
    suspects = [
        {"id": s, "name": edition.short(s), "free": s in free or s == guest.suspect, "sharer": sharers.get(s)}
        for s in edition.suspects
    ]
    share = reverse("join", args=[lobby.row.share_key])
    return {
        **table_of(lobby),
        "words": words_for(lobby.game, on_page=True),
        "guest": guest,
        "hosts": hosts,
        "joined": guest.state == State.JOINED,
        "lobby": lobby.row,
        "suspects": suspects,
        "unseated": [other for other in lobby.guests(*(UNSEATED if hosts else [State.INVITED])) if other != guest],
        "unanswered": lobby.guests(State.INVITED, State.KNOCKING),
        "not_ready": start.not_ready(lobby),
        "has_room": len(lobby.seats()) < lobby.capacity,
        "levels": {level: bot_name(level) for level in bots.LEVELS},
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
        "rules": notices.house_rules(lobby.game.house_rules),
    }
