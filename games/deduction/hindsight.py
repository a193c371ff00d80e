"""Looking back on a finished game: what each detective could have worked out, turn by turn.

It works from an *open view*: a spectator's view of a finished game, with the private events put back.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import msgspec

from games.deduction.clues import ENVELOPE, clues_of, decks_of, each
from games.deduction.counting import count_envelopes
from games.deduction.ledger import Gap, Ledger
from games.deduction.solver import QUICK_STEPS, solutions_left
from games.rules import events as e
from games.rules.view import SeatView

GAME_STEPS = 100_000_000  # shared among all the counts of one game


class Moment(msgspec.Struct, frozen=True):
    """The deal, as turn 0, or a turn. After a rewind, two moments have the same turn number."""

    turn: int
    seat: str | None = None
    undone: bool = False


class Clincher(msgspec.Struct, frozen=True):
    """The clue that left one solution."""

    event: e.Passed | e.Disproved | e.Shown | e.Accused
    asked: e.Suggested | None  # what it answered
    unanswered: bool = False  # it was the last of a whole table's passes


class Trail(msgspec.Struct, frozen=True):
    left: tuple[int, ...]  # solutions, after each moment
    rough: frozenset[int] = frozenset()  # the moments at which that is only an upper bound
    clincher: Clincher | None = None

    @property
    def knew(self) -> int | None:
        """The first moment with one solution left."""
        return self.left.index(1) if 1 in self.left else None


class Hindsight(msgspec.Struct, frozen=True):
    moments: tuple[Moment, ...]
    trails: dict[str, Trail]  # in playing order

    @property
    def is_whole(self) -> bool:
        return all(len(trail.left) == len(self.moments) for trail in self.trails.values())


def chapters(view: SeatView) -> list[list[e.Event]]:
    """The events of each moment. A card belongs to the turn that asked for it, unless a rewind came between."""
    found: list[list[e.Event]] = [[]]
    answered: dict[int, tuple[list[e.Event], int]] = {}  # by suggestion: where its card goes
    asked = 0
    for event in view.events:
        if isinstance(event, e.Shown) and event.suggestion in answered:
            chapter, at = answered[event.suggestion]
            chapter.insert(at, event)
            continue
        if isinstance(event, e.TurnBegan):
            found.append([])
        found[-1].append(event)
        if isinstance(event, e.Suggested):
            asked = event.n
        elif isinstance(event, e.Disproved):
            answered[asked] = found[-1], len(found[-1])
        elif isinstance(event, e.Rewound):
            answered.clear()
    return found


def moments_of(view: SeatView) -> tuple[Moment, ...]:
    standing = {event.n for event in e.in_force(view.events)}
    moments = [Moment(0)]
    begun: list[int] = []
    for event in view.events:
        if isinstance(event, e.TurnBegan):
            begun.append(event.n)
            moments.append(Moment(len(begun), event.seat, event.n not in standing))
        elif isinstance(event, e.Rewound):
            begun = [n for n in begun if n <= event.to]
    return tuple(moments)


def look_back(
    view: SeatView, game_steps: int = GAME_STEPS, so_far: Hindsight | None = None, enough: Callable[[], bool] = bool
) -> Hindsight:
    """`view` is an open view. A look in the envelope counts for nothing.

    It stops early once `enough()`, and a later call goes on from what it returned.
    """
    clues = [[event for event in chapter if _is_clue(event)] for chapter in chapters(view)]
    counts = len(view.table.seats) * (1 + sum(map(bool, clues)))
    most_steps = min(QUICK_STEPS, game_steps // counts)
    trails = dict(so_far.trails) if so_far else dict.fromkeys(view.table.seats, Trail(()))
    for seat, trail in trails.items():
        if len(trail.left) < len(clues):
            trails[seat] = _Sleuth(view, seat, most_steps).follow(clues, trail, enough)
            if enough():
                break
    return Hindsight(moments_of(view), trails)


def _is_clue(event: e.Event) -> bool:
    return isinstance(event, e.Suggested | e.Passed | e.Disproved | e.Shown) or (
        isinstance(event, e.Accused) and not event.correct
    )


class _Sleuth:
    """One seat, played again by someone who misses nothing."""

    def __init__(self, view: SeatView, seat: str, most_steps: int) -> None:
        assert view.solution
        self.view = replace(view, seat=seat, hand=view.solution.hands[seat])
        self.most_steps = most_steps
        self.counted: dict[tuple[Gap, ...], tuple[int, bool]] = {}

    def follow(self, clues: Sequence[Sequence[e.Event]], so_far: Trail, enough: Callable[[], bool]) -> Trail:
        heard = [
            [clue for clue in chapter if self.view.seat in (clue.audience or [self.view.seat])] for chapter in clues
        ]
        trail, rough, clincher = list(so_far.left), set(so_far.rough), so_far.clincher
        known = [event for chapter in heard[: len(trail)] for event in chapter]
        left, exact = (trail[-1], len(trail) - 1 not in rough) if trail else self._count(known)
        for at, new in enumerate(heard[len(trail) :], len(trail)):
            if new and left > 1:
                count, exact = self._count(known + new)
                left = min(left, count)
                if left == 1:
                    clincher = self._clincher(known, new)
                known += new
            trail.append(left)
            if left > 1 and not exact:
                rough.add(at)
            if enough():
                break
        return Trail(tuple(trail), frozenset(rough), clincher)

    def _clincher(self, known: list[e.Event], new: list[e.Event]) -> Clincher:
        asked, passes = None, 0
        for at, event in enumerate(new, 1):
            passes += isinstance(event, e.Passed)
            if isinstance(event, e.Suggested):
                asked = event
            elif self._count(known + new[:at])[0] == 1:
                break
        assert isinstance(event, e.Passed | e.Disproved | e.Shown | e.Accused)
        everyone = isinstance(event, e.Passed) and passes == len(self.view.table.hand_sizes) - 1
        return Clincher(event, asked, everyone)

    def _count(self, known: list[e.Event]) -> tuple[int, bool]:
        """The solutions left, and whether that is exact. Clues that teach nothing cost no second count."""
        view = replace(self.view, events=tuple(known))
        ledger = Ledger(clues_of(view)).reason()
        if not (unknown := ledger.open[ENVELOPE]):
            return 1, True
        if (gaps := ledger.gaps()) not in self.counted:
            decks = tuple(tuple(each(deck & unknown)) for deck in decks_of(view.edition) if deck & unknown)
            count = count_envelopes(gaps, decks, self.most_steps)
            self.counted[gaps] = (solutions_left(view, 0), False) if count is None else (count, True)
        return self.counted[gaps]
