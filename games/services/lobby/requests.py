"""A request for a new game, by mail or by the form. It may be forged, so at first only its sender hears of it."""

import hashlib
from collections.abc import Sequence

from django.db import transaction

from games import store
from games.messages.lobby import OpenAlready
from games.messages.lobby_notices import NoGameOpened
from games.models import Address, Inbound
from games.models.lobby import Lobby
from games.orders import kinds as o
from games.services.accounts import permissions, rate_limits, sign_in
from games.services.accounts.people import address_for
from games.services.incoming import quotas
from games.services.lobby import create, notices
from games.services.lobby.transaction import LockedLobby, State, locked_lobby
from games.services.notifications import notify
from games.words import Message, Reason


def thread_of(message_id: str) -> str:
    return hashlib.sha256(message_id.encode(errors="replace")).hexdigest() if message_id else ""


@transaction.atomic
def open_by_mail(
    host: Address,
    name: str,
    wish: o.NewGame,
    friends: Sequence[o.Invite],
    *,
    message_id: str,
    corrects: str | None,
    note: str = "",
    remarks: Sequence[Message] = (),
) -> LockedLobby:
    """`corrects` is the game whose mail the request answers, if any. `note` is for the invitations. Raises Refused."""
    lobby = create.open_lobby(host, name, wish, [*_take_back(corrects, host), *friends])
    lobby.row.thread, lobby.row.note = thread_of(message_id), note
    lobby.save()
    notices.ask_host(lobby, *remarks)
    return lobby


@transaction.atomic
def open_by_form(
    email: str, name: str, wish: o.NewGame, friends: Sequence[o.Invite], *, proven: bool, zone: str, ticket: str
) -> tuple[LockedLobby, list[Message]]:
    """The same answers again find the lobby that they opened, for as long as it is open. Raises Refused."""
    is_repeat = bool(ticket) and not rate_limits.spend_ticket(ticket)
    host, digest = address_for(email, name), hashlib.sha256(repr((name, wish, friends)).encode()).hexdigest()
    twin = Lobby.objects.filter(form=digest, game__host=host, game__started=None, closed=False).first()
    if twin:
        lobby = LockedLobby.of(store.lock(twin.game_id))
    else:
        # The host may be sharing the link as well, so nobody can tell when everyone has answered.
        lobby = create.open_lobby(host, name, wish, friends, starts_itself=False)
        lobby.row.form = digest
        lobby.save()
    sign_in.note_time_zone(host, zone, proven)
    if proven:
        return lobby, [OpenAlready()] if lobby.row.confirmed else create.confirm(lobby)
    if not (twin and is_repeat):
        permissions.require_prompt(host, lobby.game)
        notices.send_current(lobby, lobby.host, *[OpenAlready()] * lobby.row.confirmed)
    return lobby, []


def file_under(inbound: Inbound, lobby: LockedLobby) -> None:
    """So that the request is kept for as long as its game."""
    Inbound.objects.filter(id=inbound.id).update(game=lobby.game)


def turn_down(host: Address, why: Reason) -> None:
    if quotas.take_refusal(host.email):
        notify(host, NoGameOpened(why))


def _take_back(game_id: str | None, host: Address) -> list[o.Invite]:
    """A request in reply to our question about another corrects that one, and keeps its friends."""
    if not game_id or not Lobby.objects.filter(game=game_id, game__host=host).exists():
        return []
    with locked_lobby(game_id) as earlier:
        if earlier.row.confirmed or not earlier.is_open:
            return []
        earlier.close()
        return [o.Invite(str(guest.address), guest.name) for guest in earlier.guests(State.LISTED)]
