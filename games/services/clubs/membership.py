"""Found a club, and say who belongs to it. Each function raises Refused.

A club's lock is taken after a game's, so nothing here locks a game while it holds a club.
"""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games import jobs, scores
from games.messages import clubs as m
from games.models import Address, Club, Game, Member, Player
from games.models.club import BETWEEN_GAMES
from games.models.keys import new_key
from games.models.lobby import Guest, Lobby
from games.models.people import NAME_LENGTH
from games.rules.card_names import fold
from games.services.accounts import permissions
from games.services.accounts.people import address_for, clean_name, name_from
from games.services.clubs import notices
from games.services.gameplay.transaction import LockedGame
from games.services.lobby import invitations
from games.services.lobby.transaction import locked_lobby
from games.services.refused import Refused
from games.wording import ref
from games.words import Message, gettext

State = Member.State
MOST_MEMBERS = 24  # which leaves room for guests in a lobby


def lock(member: Member) -> None:
    """Lock their club until the transaction ends, and read both rows again."""
    club = Club.objects.select_for_update(no_key=True).filter(id=member.club_id).first()
    if not club or not Member.objects.filter(id=member.id).exists():
        raise Refused(m.NoSuchClub())
    member.refresh_from_db()
    member.club = club


def named(members: list[Member], name: str) -> list[Member]:
    """The memberships that a typed name can mean."""
    exact = [member for member in members if fold(member.club.name) == fold(name)]
    return exact or [member for member in members if _gist(member.club.name) == _gist(name)]


def _gist(name: str) -> set[str]:
    return set(fold(name).split()) - {"the", "my", "our", "club"}


def found(locked: LockedGame, host: Address, name: str) -> Message:
    """Keep this table as a club, with the games of its series, and invite its players."""
    permissions.require_host(host)
    permissions.take_game(host)
    own_name = next((player.name for player in locked.roster.players if player.address == host), host.person.name)
    name = name or gettext("{host}'s club").format(host=own_name)[:NAME_LENGTH]
    club = Club(name=_new_name(name, host), host=host, language=locked.row.language)
    club.next_at = locked.row.ended and locked.row.ended + BETWEEN_GAMES
    take_rules(club, locked)
    founder = club.members.create(address=host, name=own_name, state=State.JOINED)
    # Not a rematch that went on without them: its table would show on their club's page and in its chat.
    theirs = Q(host=host) | Q(id__in=host.players.filter(left="").values("game"))
    theirs |= Q(started=None, id__in=host.guests.filter(state=Guest.State.JOINED).values("game"))
    scores.series_of(locked.row).filter(theirs, club=None).update(club=club)
    locked.row.club = club
    invited, remarks = [], list[Message]()
    others = (p for p in locked.roster.players if p.absence != Player.Absence.UNSUBSCRIBED and p.address != host)
    for address, player in {player.address: player for player in others}.items():
        try:
            with transaction.atomic():
                invited += [ref(invite(club, address.email, player.name))] if address else []
        except Refused as refused:
            remarks.append(refused.reason)
    remarks = [m.ClubFounded(ref(club)), *[m.MembersInvited(tuple(invited))] * bool(invited), *remarks]
    notices.tell(founder, "founded", *remarks)
    return m.ClubDetailsMailed(remarks[0])


def take_rules(club: Club, locked: LockedGame) -> None:
    game = locked.row
    club.edition_id, club.options = game.edition_id, game.options
    club.preset = Lobby.objects.filter(game=game).values_list("preset", flat=True).first() or "classic"
    club.bots = list(game.seats.filter(players=None).exclude(bot="").values_list("bot", flat=True))
    club.save()


def rename(host: Member, name: str) -> None:
    host.club.name = _new_name(name, host.address, host.club)
    host.club.save(update_fields=["name"])


def _new_name(name: str, host: Address, own: Club | None = None) -> str:
    name, theirs = clean_name(name), host.memberships.filter(state=State.JOINED).select_related("club")
    for twin in named([member for member in theirs if member.club != own], name):
        raise Refused(m.ClubNameTaken(ref(twin.club)))
    return name


def invite(club: Club, email: str, name: str = "") -> Member:
    address = address_for(email)
    known = club.members.filter(address=address).first()
    if known and (known.is_invited or known.state in (State.JOINED, State.UNSUBSCRIBED)):
        raise Refused(m.AskedToClubAlready(ref(known)))
    if len(club.joined) + len(club.invited) >= MOST_MEMBERS:
        raise Refused(m.ClubIsFull(MOST_MEMBERS))
    permissions.take_invitation(club.host, address)
    # Not the name that we may know them by: that would tell a host who plays here.
    name = clean_name(name or (known.name if known else name_from(address.email)))
    fields = {"name": name, "state": State.INVITED, "since": timezone.now(), "link_key": new_key()}
    member = club.members.update_or_create(address=address, defaults=fields)[0]
    member.club = club
    notices.invite(member)
    return member


def join(member: Member) -> None:
    if member.state != State.JOINED:
        _invite_to_open_games(member)
    lock(member)
    if member.state == State.JOINED:
        return
    if not member.is_invited:
        raise Refused(m.ClubInvitationLapsed())
    if len(member.club.joined) >= MOST_MEMBERS:
        raise Refused(m.ClubIsFull(MOST_MEMBERS))
    member.state, member.since = State.JOINED, timezone.now()
    member.save()


def _invite_to_open_games(member: Member) -> None:
    """A host often asks for a game before everyone has answered the club's invitation."""
    open_lobbies = Lobby.objects.filter(game__club=member.club_id, game__started=None, closed=False, rematch_of=None)
    for game_id in open_lobbies.exclude(game__guests__address=member.address).values_list("game", flat=True):
        with suppress(Refused), locked_lobby(game_id) as lobby:
            invitations.invite(lobby, member.address.email, member.name)


def leave(member: Member, state: State = State.LEFT) -> bool:
    """With the club locked. The host's part passes on. Returns False if that closed the club."""
    member.state, member.every_game_since = state, None
    if state != State.DECLINED:  # which they may think better of
        member.link_key = new_key()
    member.save()
    club = member.club
    if not member.hosts:
        return True
    heirs = sorted(club.joined, key=lambda heir: not _may_host(heir.address))
    if not heirs:
        close(club)
        return False
    club.host = heirs[0].address
    club.save(update_fields=["host"])
    notices.tell(heirs[0], "host", m.NowHostOfClub(ref(club)))
    return True


def close(club: Club) -> None:
    """With the club locked. Deleting it would lock its games, so that is left to `delete_if_closed`."""
    club.members.all().delete()
    club.host, club.next_at = None, jobs.sweep_time()
    club.save(update_fields=["host", "next_at"])
    jobs.queue("start_club_game", club.id)


def delete_if_closed(club_id: str) -> None:
    """Call it outside any transaction: each of its games is locked in turn, and the club last."""
    closed = Club.objects.filter(id=club_id, host=None, members=None)
    for game_id in Game.objects.filter(club__in=closed).values_list("id", flat=True):
        Game.objects.filter(id=game_id).update(club=None)
    closed.delete()


def _may_host(address: Address) -> bool:
    return permissions.is_welcome(address) and permissions.is_listed_host(address.email)


def remove(member: Member) -> None:
    was_in = member.state == State.JOINED
    leave(member)
    if was_in:
        notices.tell(member, "out", m.RemovedFromClub(ref(member.club)))


def find_member(club: Club, who: str) -> Member:
    """By address, name or first name."""
    members, wanted = [*club.joined, *club.invited], fold(who)
    found = [each for each in members if each.address.email == who.lower() or fold(each.name) == wanted]
    found = found or [each for each in members if fold(each.name).split()[:1] == [wanted]]
    if len(found) != 1:
        raise Refused(m.NoSuchMember(tuple(map(ref, members))))
    return found[0]


def leave_clubs(address: Address, state: State = State.LEFT, **which: int) -> None:
    """For somebody who is banned or erased, or has unsubscribed. They are sent nothing."""
    for member in address.memberships.filter(~Q(state=State.UNSUBSCRIBED), **which).order_by("club"):
        with suppress(Refused), transaction.atomic():
            lock(member)
            leave(member, state)
