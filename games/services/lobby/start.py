"""The end of a lobby: the game starts, or is called off."""

from collections.abc import Sequence

from games.messages import lobby as say
from games.messages.lobby_notices import LobbySubject
from games.models.lobby import Guest
from games.rules.options import FEWEST_SEATS
from games.services import notifications
from games.services.accounts import permissions
from games.services.gameplay import deal
from games.services.lobby import notices, seats, tables
from games.services.lobby.transaction import LockedLobby, State, refusing_bad_setups
from games.services.refused import Refused
from games.words import Message, Reason

SMALLEST_FILLED_TABLE = 3


def start(lobby: LockedLobby, bots: Sequence[str] = (), fill: str | None = None) -> None:
    """`fill` is the level of a bot for each seat that was offered and not taken up."""
    lobby.require_open()
    if not lobby.row.confirmed:
        raise Refused(say.LobbyUnconfirmed())
    missing = len(lobby.guests(State.INVITED, State.BOUNCED, State.DECLINED))
    least = 1 if fill else 0  # whoever says "start with bots" gets one, even if everyone came
    fill = fill or lobby.row.fill
    for guest in lobby.guests(State.INVITED, State.JOINED):
        if guest.state == State.INVITED or (guest.address and not permissions.is_welcome(guest.address)):
            seats.unseat(lobby, guest, State.INVITED)  # this frees a seat that was kept for them
    for level in bots:
        seats.add_bot(lobby, level)
    taken = len(lobby.seats())
    wanted = min(max(taken + missing, taken + least, SMALLEST_FILLED_TABLE), lobby.capacity)
    for _ in range(wanted - taken if fill else 0):
        seats.add_bot(lobby, fill)
    if problem := not_ready(lobby):
        raise Refused(problem)
    notifications.withdraw(game=lobby.game)
    _leave_out_unconfirmed(lobby)
    for table in tables.split(lobby):
        entrants = [
            deal.Entrant(guest.name, guest.address, guest.suspect or None, guest.bot or None)
            for sharing in table.seats()
            for guest in sharing
        ]
        with refusing_bad_setups():
            deal.begin(table.game, entrants)


def _leave_out_unconfirmed(lobby: LockedLobby) -> None:
    """They have asked for a seat, unlike someone who has let an invitation lie."""
    if unconfirmed := lobby.guests(State.KNOCKING):
        for guest in unconfirmed:
            notices.last_word(lobby.game, guest, LobbySubject("begun"), say.BeganWithoutYou())
        left_out = say.LeftOut(tuple(map(notices.with_address, unconfirmed)))
        notices.last_word(lobby.game, lobby.host, LobbySubject("left_out"), left_out)


def not_ready(lobby: LockedLobby) -> Reason | None:
    seats = lobby.seats()
    if not any(guest.address and permissions.is_welcome(guest.address) for sharing in seats for guest in sharing):
        return say.NobodySeated()
    if len(seats) < FEWEST_SEATS:
        return say.TooFewSeats(FEWEST_SEATS)
    objection = lobby.objection(len(seats))
    return say.UnfitTable(objection) if objection else None


def all_answered(lobby: LockedLobby) -> bool:
    return lobby.row.confirmed and not lobby.guests(State.LISTED, State.INVITED, State.BOUNCED)


def start_if_ready(lobby: LockedLobby) -> bool:
    people = [guest.address for guest in lobby.guests(State.JOINED) if guest.address]
    playable = people and all(map(permissions.is_welcome, people)) and (lobby.row.fill or not not_ready(lobby))
    ready = lobby.row.starts_itself and all_answered(lobby) and bool(playable) and not lobby.guests(State.KNOCKING)
    if ready:
        start(lobby)
    return ready


def take_seat(lobby: LockedLobby, guest: Guest, suspect: str | None = None, partner: bool = False) -> Reason | None:
    """Finding the table full is an answer too, so that nobody waits for it: that reason is returned, not raised."""
    assert guest.address
    guest.name, guest.typed_name = guest.typed_name or guest.name, ""
    permissions.welcome_back(guest.address, lobby.game)
    try:
        seats.seat(lobby, guest, suspect, partner)
    except Refused as refused:
        if not isinstance(refused.reason, say.TableFull) or guest.state == State.JOINED or lobby.hosts(guest):
            raise
        seats.unseat(lobby, guest, State.FULL)
        return refused.reason
    _learn_name(guest)
    return None


def _learn_name(guest: Guest) -> None:
    if guest.address and not guest.address.players.exists():
        guest.address.person.name = guest.name
        guest.address.person.save(update_fields=["name"])


def call_off(lobby: LockedLobby, why: Message, tell_host: bool = False) -> None:
    """Only those who took a seat hear of it."""
    lobby.require_open()
    lobby.close()
    notifications.withdraw(game=lobby.game)
    for guest in lobby.guests() if lobby.row.confirmed else ():
        if tell_host if lobby.hosts(guest) else guest.state == State.JOINED:
            notices.last_word(lobby.game, guest, LobbySubject("off"), why)
