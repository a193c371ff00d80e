"""Take somebody out of lobbies, so that nobody waits for them: they have unsubscribed, or are banned or erased."""

from games.messages.lobby import HostGone
from games.models import Address
from games.services.lobby import seats, start
from games.services.lobby.changes import changed_by
from games.services.lobby.transaction import LockedLobby, State, locked_lobby


def leave_lobbies(address: Address) -> None:
    """Call it outside any transaction: each is locked in turn."""
    for game_id in address.guests.filter(game__started=None).values_list("game", flat=True):
        with locked_lobby(game_id) as lobby:
            leave_lobby(lobby, address)


def leave_lobby(lobby: LockedLobby, address: Address) -> None:
    guest = lobby.guest(address)
    if not guest or not lobby.is_open or guest.state == State.REMOVED:
        return
    if lobby.hosts(guest):
        start.call_off(lobby, HostGone())
    else:
        with changed_by(lobby, guest):
            seats.unseat(lobby, guest, State.DECLINED)
