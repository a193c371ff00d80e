"""A club's next game: one that a member asks for, or one that starts by itself."""

from secrets import SystemRandom

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.messages import clubs as m
from games.messages.lobby_notices import LobbySubject
from games.models import Address, Club, Game, Member, Player
from games.models.club import BETWEEN_GAMES, LOBBY_GOES_FIRST
from games.models.lobby import Guest, Lobby
from games.orders import kinds as o
from games.services.accounts import permissions
from games.services.clubs import membership, notices
from games.services.clubs.results import results_of
from games.services.gameplay.holidays import now_for
from games.services.lobby import create, seats, start, tables
from games.services.lobby import notices as lobby_notices
from games.services.lobby.amend import amend
from games.services.lobby.transaction import LockedLobby, State
from games.services.refused import Refused
from games.wording import ref

GONE = (Player.Absence.TIMEOUTS, Player.Absence.UNSUBSCRIBED, Player.Absence.UNDELIVERABLE)


def open_game(member: Member, wish: o.NewGame) -> None:
    """With the club locked. Whoever asks is the game's host, and every other member is invited. Raises Refused."""
    club = member.club
    if waiting := club.gathering:
        raise Refused(m.ClubGameIsOpen(waiting.title, LOBBY_GOES_FIRST.days))
    others = [other for other in club.joined if other != member and permissions.is_welcome(other.address)]
    if not (others or club.invited or club.bots or wish.bots or wish.fill):
        raise Refused(m.NobodyHasJoined())
    lobby = _lobby(club, member.address)
    lobby.row.starts_itself = bool(others) or not club.invited  # or it would begin before anybody could join the club
    seats.seat(lobby, Guest.objects.create(game=lobby.game, address=member.address, name=member.name))
    amend(lobby, wish)
    _add_bots(lobby, [] if wish.bots else club.bots)
    Guest.objects.bulk_create(Guest(game=lobby.game, address=other.address, name=other.name) for other in others)
    remarks = create.confirm(lobby)
    if not start.start_if_ready(lobby):
        lobby_notices.report(lobby, lobby.host, LobbySubject("open"), *remarks)


def _lobby(club: Club, host: Address | None) -> LockedLobby:
    title = tables.next_title(club)
    row = Game.objects.create(
        title=title, host=host, club=club, edition_id=club.edition_id, options=club.options, language=club.language
    )
    lobby = LockedLobby(row, Lobby(game=row, preset=club.preset, expires=timezone.now()))
    lobby.save()
    return lobby


def _add_bots(lobby: LockedLobby, levels: list[str]) -> None:
    for level in levels[: max(lobby.capacity - len(lobby.seats()), 0)]:
        seats.add_bot(lobby, level)


def start_next(club_id: str) -> None:
    """A club's `next_at` has come. Safe at any time: one ending starts one game at most."""
    membership.delete_if_closed(club_id)
    with transaction.atomic():
        due = Club.objects.filter(id=club_id, next_at__isnull=False, host__isnull=False)
        if club := due.select_for_update(no_key=True).first():
            _start_if_due(club)


def _start_if_due(club: Club) -> None:
    last = club.games.exclude(ended=None).order_by("-ended").first()
    games = Game.objects.filter(Q(club=club) | Q(lobby__rematch_of__club=club))  # a guest's rematch is not the club's
    asked_for = games.filter(started=None, lobby__closed=False).values_list("created", flat=True)
    after_last = last.ended + BETWEEN_GAMES if last and last.ended else timezone.now()
    due = max([after_last, *(created + LOBBY_GOES_FIRST for created in asked_for)])
    club.next_at = due if due > timezone.now() else None
    club.save(update_fields=["next_at"])
    if club.next_at or not last or not club.automatic or games.filter(status=Game.Status.RUNNING).exists():
        return
    keen = [member for member in club.joined if member.every_game_since]
    coming = [member for member in keen if _keeps_playing(member) and _is_free(member)]
    if len(keen) < 2 or last.events.filter(type="ended", cause="moderator").exists():
        return
    if len(coming) < 2:
        notices.tell(club.hosting_member, "no_game", m.TooFewForNextGame())
        return
    try:
        with transaction.atomic():
            _deal(club, coming)
    except Refused as refused:
        notices.tell(club.hosting_member, "no_game", m.NextGameFailed(refused.reason))


def _keeps_playing(member: Member) -> bool:
    """Whoever has let a game go by since they opted in is opted out. So no club plays on with nobody there."""
    seated = member.address.players.filter(game__club=member.club, joined__gte=member.every_game_since)
    player = seated.exclude(game__ended=None).order_by("-game__ended", "-id").first()
    if not player:
        return True
    result = next(each for each in results_of(Game.objects.filter(id=player.game_id)) if each.player == player.id)
    idle = result.turns and not result.own_turns and not _is_on_holiday(member)
    if not (idle or player.left or player.absence in GONE):
        return True
    member.every_game_since = None
    member.save(update_fields=["every_game_since"])
    if player.absence != Player.Absence.UNSUBSCRIBED:
        notices.tell(member, "answer", m.NoLongerDealtIn(ref(member.club)))
    return False


def _is_on_holiday(member: Member) -> bool:
    return member.address.person.on_holiday(now_for(member.address).date())


def _is_free(member: Member) -> bool:
    return member.address.standing == Address.Standing.GOOD and not _is_on_holiday(member)


def _deal(club: Club, members: list[Member]) -> None:
    assert club.host
    permissions.require_host(club.host)
    permissions.take_game(club.host)
    lobby = _lobby(club, club.host)
    SystemRandom().shuffle(members)  # the first seat is worth something
    for member in members:
        Guest.objects.create(game=lobby.game, address=member.address, name=member.name, state=State.JOINED)
    _add_bots(lobby, club.bots)
    lobby.row.confirmed = True
    lobby.save()
    start.start(lobby)
