"""Take somebody out of lobbies, so that nobody waits for them: they have unsubscribed, or are banned or erased."""

from games.messages.lobby import HostGone
from games.models import Address
from games.services.lobby import start
from games.services.lobby.transaction import LockedLobby, locked_lobby


def leave_lobbies(address: Address) -> None:
    """Call it outside any transaction: each is locked in turn."""
    for game_id in address.guests.filter(game__started=None).values_list("game", flat=True):
        with locked_lobby(game_id) as lobby:
            leave_lobby(lobby, address)


def leave_lobby(lobby: LockedLobby, address: Address) -> None:
    guest = lobby.guest(address)
    if guest and lobby.is_open:
        if lobby.hosts(guest):
            start.call_off(lobby, HostGone())
        else:
            start.answer(lobby, guest, yes=False)
