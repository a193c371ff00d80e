"""What each player did in some finished games. It takes the same few queries however many there are."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

import msgspec
from django.db.models import Count, Q, QuerySet

from games.deduction.hindsight import Hindsight
from games.models import Event, Game, Player, Seat
from games.models.lobby import Handover
from games.models.review import Review
from games.rules import events as e

_EVENT = msgspec.json.Decoder(e.Event)
TELLING = Q(type__in=("accused", "rewound")) | Q(type="turn_ended") & ~Q(cause="bot")
STOOD_IN = Q(cause="stand_in", type__in=("moved", "stayed", "suggested"))  # a turn that it only ends is the player's
DEALT_TOGETHER = timedelta(seconds=10)  # partners are seated one after the other


@dataclass
class PlayerResult:
    player: int
    game: str
    seat: str
    addresses: tuple[int | None, ...]  # theirs in that game, the latest first
    chance: float  # of winning, if all seats were alike
    won: bool
    wrong: int = 0
    turns: int = 0
    own_turns: int = 0
    waited: int | None = None  # the turns of their own that they let pass between the proof and their solution
    guessed: bool = False  # they solved it with no proof


class Played(NamedTuple):
    n: int
    event: e.Event
    at: datetime


def results_of(games: QuerySet[Game]) -> list[PlayerResult]:
    """Only for games that are over: who played a turn is secret until then."""
    winners = dict(games.filter(status=Game.Status.ENDED).values_list("id", "winner"))
    theirs = Q(game__in=list(winners))
    sizes = dict(Seat.objects.filter(theirs).values_list("game").annotate(Count("id")))
    formers = defaultdict(list)
    moves = Handover.objects.filter(theirs, state=Handover.State.TAKEN).exclude(kind=Handover.Kind.REPLACE)
    for player_id, former in moves.order_by("-id").values_list("player", "former"):
        formers[player_id].append(former)
    seats: dict[tuple[str, str], list[tuple[PlayerResult, datetime, bool]]] = defaultdict(list)
    players = Player.objects.filter(theirs).order_by("id")
    for key, game, seat, address, left, joined in players.values_list(
        "id", "game", "seat__suspect", "address", "left", "joined"
    ):
        chance, won = bool(winners[game]) / sizes[game], winners[game] == seat and not left
        result = PlayerResult(key, game, seat, (address, *formers[key]), chance, won)
        seats[game, seat].append((result, joined, bool(left)))
    reviews = dict(Review.objects.filter(theirs, due_at=None).exclude(hindsight="").values_list("game", "hindsight"))
    for game, played in _events(theirs).items():
        for event, at, own in _turns(played):
            for result in _holders(seats[game, event.seat], at):
                _count(result, event, own, reviews.get(game))
    return [result for holders in seats.values() for result, _, _ in holders]


def _events(games: Q) -> dict[str, list[Played]]:
    """Those that tell of a turn, less what a rewind undid."""
    played: dict[str, list[Played]] = defaultdict(list)
    rows = Event.objects.filter(games, TELLING | STOOD_IN).order_by("game", "n")
    for game, n, data, at in rows.values_list("game", "n", "data", "at"):
        event = _EVENT.decode(data)
        if isinstance(event, e.Rewound):
            played[game] = [earlier for earlier in played[game] if earlier.n <= event.to]
        else:
            played[game].append(Played(n, event, at))
    return played


def _turns(played: list[Played]) -> Iterator[tuple[e.TurnEnded | e.Accused, datetime, bool]]:
    """Each accusation and each end of a turn, and whether the stand-in kept out of that turn."""
    own = True
    for _, event, at in played:
        if isinstance(event, e.TurnEnded | e.Accused):
            yield event, at, own
        own = isinstance(event, e.TurnEnded) or (own and isinstance(event, e.Accused))


def _holders(players: list[tuple[PlayerResult, datetime, bool]], at: datetime) -> list[PlayerResult]:
    """Whose seat it was at that moment. One who has left had it until somebody else came."""
    here = [(result, joined, left) for result, joined, left in players if joined <= at]
    newest = max((joined for _, joined, _ in here), default=at)
    return [result for result, joined, left in here if not left or newest - joined < DEALT_TOGETHER]


def _count(result: PlayerResult, event: e.TurnEnded | e.Accused, own: bool, review: str | None) -> None:
    if isinstance(event, e.Accused) and not event.correct:
        result.wrong += 1
        return
    result.turns, result.own_turns = result.turns + 1, result.own_turns + own
    if isinstance(event, e.Accused) and result.won and review:
        hindsight = msgspec.json.decode(review, type=Hindsight)
        knew = hindsight.trails[event.seat].knew
        result.guessed = knew is None
        if knew is not None:
            result.waited = sum(m.seat == event.seat and not m.undone for m in hindsight.moments[knew:-1])
