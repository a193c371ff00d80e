"""What the sweep does for a lobby: tell the host, call it off, and in the end delete it."""

from django.utils import timezone

from games.messages import lobby as say
from games.messages.lobby_notices import LobbySubject
from games.models import Address
from games.models.lobby import Lobby
from games.services.clocks import heartbeat
from games.services.lobby import notices, seats, start
from games.services.lobby.transaction import GOOD_FOR, LockedLobby, State, locked_lobby

FORGOTTEN = {"raw": b"", "purged": True, "sender": "", "envelope_from": None}  # a mail's row stays, to tell a repeat


def wake(game_id: str) -> None:
    """A lobby's `wake_at` has come. Safe at any time."""
    if not Lobby.objects.filter(game=game_id).exists():
        return
    heard = heartbeat.heard_until()  # first, so that the lobby is read with any lost time given back
    with locked_lobby(game_id) as lobby:
        row = lobby.row
        if lobby.game.started:
            return
        if row.expires <= heard and not (lobby.is_open and row.confirmed):
            _delete(lobby)
        elif row.expires <= heard:
            start.call_off(lobby, say.LobbyExpired(GOOD_FOR.days), tell_host=True)
        else:
            if lobby.is_open:
                _tell_host(lobby)
            lobby.save()


def _tell_host(lobby: LockedLobby) -> None:
    row, invited = lobby.row, lobby.guests(State.INVITED)
    bounced = [guest for guest in invited if guest.address and guest.address.standing == Address.Standing.BOUNCING]
    for guest in bounced:
        seats.unseat(lobby, guest, State.BOUNCED)
    if bounced:
        notices.report(lobby, lobby.host, LobbySubject("bounced"), say.InvitationUndelivered())
    if row.remind_at and row.remind_at <= timezone.now():
        row.remind_at = None
        if not bounced:
            notices.report(lobby, lobby.host, LobbySubject("waiting"), say.LobbyStillWaits(bool(invited)))


def _delete(lobby: LockedLobby) -> None:
    lobby.game.inbound.update(game=None, **FORGOTTEN)
    lobby.game.delete()
