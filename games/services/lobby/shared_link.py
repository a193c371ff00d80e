"""Somebody has used the link that the host shares. Each function raises Refused."""

from games.messages import lobby as say
from games.messages.lobby_notices import LobbySubject
from games.models import Address
from games.models.lobby import Guest
from games.services.accounts import permissions, rate_limits, sign_in
from games.services.accounts.people import address_for
from games.services.lobby import notices, seats
from games.services.lobby.transaction import LockedLobby, State, locked_lobby
from games.services.refused import Refused

USES_A_DAY = 40  # of one link


def ask_to_confirm(game_id: str, email: str, name: str, zone: str) -> None:
    """Unless it raises, a mail goes to the address. Only that mail says how the address stands in this lobby."""
    with locked_lobby(game_id) as lobby:
        address = address_for(email, name)
        guest = _guest_for(lobby, address, name)
        permissions.require_prompt(address, lobby.game)
        sign_in.note_time_zone(address, zone, proven=False)
        if guest.state == State.REMOVED:
            notices.last_word(lobby.game, guest, LobbySubject("withdrawn"), say.AskToBeInvitedAgain())
        elif guest.state == State.JOINED or lobby.hosts(guest):
            notices.report(lobby, guest, LobbySubject("in"), say.InLobbyAlready())
        else:
            guest.typed_name = name if name != guest.name else ""
            guest.save(update_fields=["typed_name"])
            notices.ask_joiner(lobby, guest)


def let_in(game_id: str, address: Address, name: str, zone: str) -> Guest:
    """For someone who is signed in, and can now give orders as a guest."""
    with locked_lobby(game_id) as lobby:
        sign_in.note_time_zone(address, zone, proven=True)
        return _guest_for(lobby, address, name)


def _guest_for(lobby: LockedLobby, address: Address, name: str) -> Guest:
    lobby.require_open()
    if not rate_limits.take("knock", lobby.game.id, USES_A_DAY):
        raise Refused(say.LinkOverused())
    if guest := lobby.guest(address):
        return guest
    seats.require_room(lobby)
    return Guest.objects.create(game=lobby.game, address=address, name=name, state=State.KNOCKING)
