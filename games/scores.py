"""Which games count, and who has won how many of a series or a club. Nothing here is stored."""

from collections import Counter

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.messages.answers import AboutGames, CasesWon
from games.messages.clubs import ClubScore
from games.models import Address, Event, Game, Member, Player
from games.wording import ref
from games.words import Message


def counted(games: QuerySet[Game]) -> QuerySet[Game]:
    """Those that are over, and were not annulled, called off or arranged."""
    called_off = Exists(Event.objects.filter(game=OuterRef("id"), type="ended", data__contains='"called_off"'))
    finished = games.filter(~Q(winner="") | ~called_off, status=Game.Status.ENDED, annulled=False)
    return finished.exclude(secret__deal__contains='"setup":')


def series_of(game: Game) -> QuerySet[Game]:
    """The first game and all its rematches."""
    first = game.series or game.id
    return Game.objects.filter(Q(id=first) | Q(series=first))


def series_score(game: Game) -> Message | None:
    """Up to this game. None while nobody has won."""
    wins = _wins(series_of(game).filter(created__lte=game.created))
    return AboutGames("series", items=wins) if wins else None


def member_for(game: Game, address: Address | None) -> Member | None:
    members = Member.objects.filter(club=game.club_id, address=address, state=Member.State.JOINED)
    return members.select_related("club").first() if game.club_id and address else None


def score_for(game: Game, member: Member | None) -> Message | None:
    """For an ending or an invitation: the club's to a member, and otherwise that of the series, if there is one."""
    if member:
        wins = _wins(member.club.games.all())
        return ClubScore(ref(member.club), wins) if wins else None
    return series_score(game) if game.series else None


def _wins(games: QuerySet[Game]) -> tuple[Message, ...]:
    won = counted(games).exclude(winner="")
    by_game: dict[str, tuple[str, ...]] = dict.fromkeys(won.order_by("created").values_list("id", flat=True), ())
    known: dict[object, str] = {}
    winners = Player.objects.filter(game__in=list(by_game), left="", seat__suspect=F("game__winner"))
    for player in winners.only("game", "address", "name").order_by("-id"):  # each by their latest name
        by_game[player.game_id] = (
            known.setdefault(player.address_id or player.name, ref(player)),
            *by_game[player.game_id],
        )
    return tuple(CasesWon(*each) for each in Counter(by_game.values()).most_common())
