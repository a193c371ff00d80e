"""The end of a lobby: the game starts, or is called off."""

from collections.abc import Sequence

from games.models.lobby import Guest
from games.rules.options import FEWEST_SEATS
from games.services import outbox, starting
from games.services.lobby import limits, notices, seating
from games.services.lobby.gathering import Gathering, State, refusing_bad_setups
from games.services.refused import Refused

SMALLEST_FILLED_TABLE = 3


def start(gathering: Gathering, bots: Sequence[str] = (), fill: str | None = None) -> None:
    """`fill` is the level of a bot for each seat that was offered and not taken up."""
    gathering.require_open()
    if not gathering.lobby.confirmed:
        raise Refused("unconfirmed", "The game is not open yet: it needs your confirmation first.")
    missing = len(gathering.guests(State.INVITED, State.BOUNCED, State.DECLINED))
    least = 1 if fill else 0  # whoever says "start with bots" gets one, even if everyone came
    fill = fill or gathering.lobby.fill
    for guest in gathering.guests(State.INVITED, State.JOINED):
        if guest.state == State.INVITED or (guest.address and not limits.is_welcome(guest.address)):
            seating.unseat(gathering, guest, State.INVITED)  # this frees a seat that was kept for them
    for level in bots:
        seating.add_bot(gathering, level)
    taken = len(gathering.seats())
    wanted = min(max(taken + missing, taken + least, SMALLEST_FILLED_TABLE), gathering.capacity)
    for _ in range(wanted - taken if fill else 0):
        seating.add_bot(gathering, fill)
    if problem := not_ready(gathering):
        raise Refused("not_ready", problem)
    entrants = [
        starting.Entrant(guest.name, guest.address, guest.suspect or None, guest.bot or None)
        for sharing in gathering.seats()
        for guest in sharing
    ]
    outbox.drop_unsent(game=gathering.row)
    with refusing_bad_setups():
        starting.begin(gathering.row, entrants)


def not_ready(gathering: Gathering) -> str | None:
    seats = gathering.seats()
    if not any(guest.address and limits.is_welcome(guest.address) for sharing in seats for guest in sharing):
        return "A game needs at least one person at the table."
    if len(seats) < FEWEST_SEATS:
        return f"A game needs at least {FEWEST_SEATS} seats, and only one is taken."
    return gathering.objection(len(seats))


def all_answered(gathering: Gathering) -> bool:
    return gathering.lobby.confirmed and not gathering.guests(State.LISTED, State.INVITED, State.BOUNCED)


def start_if_ready(gathering: Gathering) -> bool:
    people = [guest.address for guest in gathering.guests(State.JOINED) if guest.address]
    playable = people and all(map(limits.is_welcome, people)) and (gathering.lobby.fill or not not_ready(gathering))
    ready = gathering.lobby.starts_itself and all_answered(gathering) and bool(playable)
    if ready:
        start(gathering)
    return ready


def answer(gathering: Gathering, guest: Guest, yes: bool, suspect: str | None = None, partner: bool = False) -> None:
    """A guest takes a seat or gives it up. If theirs was the last answer, the game starts or the host is told."""
    gathering.require_open()
    awaited, by_link = guest.state in (State.INVITED, State.BOUNCED), guest.state == State.KNOCKING
    if yes:
        if guest.address and guest.address.person.banned:
            raise Refused("banned", "You cannot play on this server.")
        seating.seat(gathering, guest, suspect, partner)
        assert guest.address
        limits.welcome_back(guest.address, gathering.row)
        _learn_name(guest)
    elif guest.state != State.REMOVED:
        seating.unseat(gathering, guest, State.DECLINED)
    if yes and by_link:  # more may come that way, so nobody can tell when everyone has answered
        gathering.lobby.starts_itself = False
        gathering.save()
        remark = f"{guest.name} ({guest.address}) has joined by your link. The game begins when you say so."
        notices.report(gathering, gathering.host, f"{guest.name} has joined", remark)
    elif not start_if_ready(gathering) and awaited and all_answered(gathering):
        how = not_ready(gathering) or "The game can begin whenever you say so."
        notices.report(gathering, gathering.host, "everyone has answered", f"Everyone has answered. {how}")


def _learn_name(guest: Guest) -> None:
    if guest.address and not guest.address.players.exists():
        guest.address.person.name = guest.name
        guest.address.person.save(update_fields=["name"])


def call_off(gathering: Gathering, why: str, tell_host: bool = False) -> None:
    """Only those who took a seat hear of it."""
    gathering.require_open()
    gathering.close()
    outbox.drop_unsent(game=gathering.row)
    for guest in gathering.guests() if gathering.lobby.confirmed else ():
        if tell_host if gathering.hosts(guest) else guest.state == State.JOINED:
            notices.last_word(gathering.row, guest, "the game is off", why)
