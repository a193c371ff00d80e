"""Who takes which suspect in a lobby. Each function raises Refused."""

from django.db.models import Q

from games import bots
from games.messages import lobby as say
from games.models.lobby import Guest
from games.services.accounts.people import clean_name
from games.services.lobby.transaction import LockedLobby, State
from games.services.refused import Refused
from games.wording import ref

MOST_GUESTS = 30  # people and bots, whatever they have answered


def seat(lobby: LockedLobby, guest: Guest, suspect: str | None = None, partner: bool = False) -> None:
    """Take a seat, or move to another. Children who share the old one with nobody else come along."""
    lobby.require_open()
    if guest.state == State.REMOVED:
        raise Refused(say.InvitationWithdrawn())
    movers = [guest, *_dependants(lobby, guest)]
    others = [other for other in holders(lobby) if other not in movers]
    has_one = guest.state in (State.JOINED, State.INVITED) and guest.suspect
    if has_one and suspect in (None, guest.suspect):
        movers += [other for other in others if other.suspect == guest.suspect]
        suspect, picked = guest.suspect, guest.picked or bool(suspect)
    elif partner and suspect:
        picked = _partner_at(lobby, others, suspect).picked
    else:
        suspect, picked = _claim(lobby, others, suspect), bool(suspect)
    guest.state = State.JOINED
    for mover in movers:
        mover.suspect, mover.picked = suspect, picked
        mover.save()


def unseat(lobby: LockedLobby, guest: Guest, state: State) -> None:
    for child in _dependants(lobby, guest):
        child.delete()
    guest.state, guest.suspect, guest.picked = state, "", False
    guest.save()
    if not guest.address:
        guest.delete()


def add_bot(lobby: LockedLobby, level: str, suspect: str | None = None) -> None:
    lobby.require_open()
    if level not in bots.LEVELS:
        raise Refused(say.NoSuchBotLevel(level, tuple(bots.LEVELS)))
    others = holders(lobby)
    if _count(others) >= lobby.capacity:
        raise Refused(say.NoRoomForBot(lobby.capacity))
    suspect = _claim(lobby, others, suspect) if suspect else ""
    Guest.objects.create(game=lobby.game, bot=level, suspect=suspect, picked=bool(suspect), state=State.JOINED)


def add_child(lobby: LockedLobby, name: str, suspect: str) -> Guest:
    """A partner by name alone, who plays through somebody else's mail."""
    lobby.require_open()
    require_room(lobby)
    name, adult = clean_name(name), _partner_at(lobby, holders(lobby), suspect)
    return Guest.objects.get_or_create(
        game=lobby.game, address=None, name=name, suspect=suspect, picked=adult.picked, state=State.JOINED
    )[0]


def admit_browser(guest: Guest) -> bool:
    """Whether the browser that has just acted may follow this link to the seat. Only the first that says yes may.

    `guest` is as it was before that. A host's yes is opening the game or dealing it: their mail, which has the link to
    share, is easily forwarded, so no lesser act counts.
    """
    unclaimed = Guest.objects.filter(id=guest.id, admitted=False)
    if guest.address_id == guest.game.host_id:
        said_yes = Q(game__started__isnull=False) if guest.game.lobby.confirmed else Q(game__lobby__confirmed=True)
    elif guest.state in (State.INVITED, State.KNOCKING, State.FULL):
        said_yes = Q(state=State.JOINED)
    else:
        return False
    return bool(unclaimed.filter(said_yes).update(admitted=True))


def require_room(lobby: LockedLobby) -> None:
    if lobby.game.guests.exclude(state__in=(State.KNOCKING, State.REMOVED)).count() >= MOST_GUESTS:
        raise Refused(say.TooManyGuests(MOST_GUESTS))


def holders(lobby: LockedLobby) -> list[Guest]:
    """Those with a seat, and those for whom a rematch keeps one."""
    return [g for g in lobby.guests(State.JOINED, State.INVITED) if g.suspect or g.state == State.JOINED]


def free_suspects(lobby: LockedLobby, others: list[Guest]) -> list[str]:
    """Those that can be asked for."""
    return [s for s in lobby.edition.suspects if not any(g.suspect == s and g.picked for g in others)]


def sitters(sharing: list[Guest], suspect: str = "") -> say.Sitters:
    return say.Sitters(tuple(ref(guest) for guest in sharing if not guest.bot), sharing[0].bot, suspect)


def _count(guests: list[Guest]) -> int:
    return len({guest.suspect or guest.id for guest in guests})


def _dependants(lobby: LockedLobby, guest: Guest) -> list[Guest]:
    sharing = [g for g in holders(lobby) if g != guest and g.suspect == guest.suspect]
    return [] if not (guest.address and guest.suspect) or any(g.address for g in sharing) else sharing


def _partner_at(lobby: LockedLobby, others: list[Guest], suspect: str) -> Guest:
    _require_suspect(lobby, suspect)
    for other in others:
        if other.suspect == suspect and other.address and other.state == State.JOINED:
            return other
    raise Refused(say.NoPartnerThere(suspect))


def _claim(lobby: LockedLobby, others: list[Guest], wanted: str | None) -> str:
    """A seat of one's own. A bot makes way at a full table, and whoever was merely given the suspect gets another."""
    edition = lobby.edition
    if wanted:
        _require_suspect(lobby, wanted)
        if wanted not in (free := free_suspects(lobby, others)):
            owners = sitters([other for other in others if other.suspect == wanted])
            raise Refused(say.SuspectTaken(wanted, owners, tuple(free)))
    if _count(others) >= lobby.capacity:
        spare = next((other for other in reversed(others) if other.bot), None)
        if spare:
            others = [other for other in others if other != spare]
            spare.delete()
        elif not lobby.game.club_id:
            raise Refused(say.TableFull(lobby.capacity))
    # In a club's lobby the suspects can run out. Whoever has none gets one at the deal.
    empty = next((each for each in edition.suspects if not any(other.suspect == each for other in others)), "")
    displaced = [other for other in others if wanted and other.suspect == wanted]
    if wanted and len(displaced) > 1 and not empty:  # it is what holds partners together
        raise Refused(say.SuspectTaken(wanted, sitters(displaced), tuple(each for each in free if each != wanted)))
    Guest.objects.filter(id__in=[other.id for other in displaced]).update(suspect=empty)
    return wanted or empty


def _require_suspect(lobby: LockedLobby, suspect: str) -> None:
    edition = lobby.edition
    if suspect not in edition.suspects:
        raise Refused(say.SuspectNotInEdition(tuple(map(edition.short, edition.suspects))))
