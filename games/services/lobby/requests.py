"""A request for a new game that came by mail. From is easily forged, so only its sender hears of it."""

import hashlib
from collections.abc import Sequence

from django.db import transaction

from games.messages.lobby_notices import NoGameOpened
from games.models import Address
from games.models.lobby import Lobby
from games.orders import kinds as o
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
    remarks: Sequence[Message] = (),
) -> LockedLobby:
    """`corrects` is the game whose mail the request answers, if any. Raises Refused."""
    lobby = create.open_lobby(host, name, wish, [*_take_back(corrects, host), *friends])
    lobby.row.thread = thread_of(message_id)
    lobby.save()
    notices.ask_host(lobby, *remarks)
    return lobby


def turn_down(host: Address, why: Reason) -> None:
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
