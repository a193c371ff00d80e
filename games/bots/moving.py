"""Where to go, given what a suggestion in each room is worth. A turn's delay shrinks any worth by PATIENCE."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product

from games.orders.kinds import ROLL, TurnOrders
from games.rules import choices
from games.rules.board import Board
from games.rules.movement import MOVEMENTS
from games.rules.table import Turn
from games.rules.view import SeatView

PATIENCE = 0.6
ASKED_AGAIN = 0.5  # of its worth is left to a room after one suggestion there
DETOUR = 3  # steps, guessed for a room whose doors are blocked just now
ANY_ROOM = 1e-6  # a room that teaches nothing still beats a corridor that leads to nothing

Worth = Mapping[str, float]


@lru_cache(maxsize=8)
def _strides(moving: str) -> Mapping[int, float]:
    """How far a turn can walk, with the chance of each."""
    movement = MOVEMENTS[moving]
    if not movement.dice:
        return {movement.longest: 1.0}
    rolls = [sum(dice) for dice in product(range(1, 7), repeat=movement.dice)]
    return {roll: rolls.count(roll) / len(rolls) for roll in sorted(set(rolls))}


def _in_time(moving: str, steps: int) -> bool:
    """Whether a walk of so many steps leaves the turn a suggestion."""
    return MOVEMENTS[moving].affords(Turn("", 0, 0, steps=steps))


@lru_cache(maxsize=32)
def _nearness(moving: str, board: Board) -> list[float]:
    """By steps from a room as a turn begins: the share of its worth that is left by the time of the suggestion."""
    shares = [1.0]
    for steps in range(1, len(board.squares) + DETOUR + 2):
        on_arrival = 1.0 if _in_time(moving, steps) else PATIENCE
        shares.append(
            sum(
                chance * (on_arrival if stride >= steps else PATIENCE * shares[steps - stride])
                for stride, chance in _strides(moving).items()
            )
        )
    return shares


@lru_cache(maxsize=32)
def _onward(moving: str, board: Board) -> Mapping[str, Mapping[str, float]]:
    """From a suggestion in one room to the next in another: the share of its worth that is left."""
    near = _nearness(moving, board)
    return {
        room: {other: PATIENCE * near[steps] for other, steps in board.distances(room).items() if board.is_room(other)}
        | {room: ASKED_AGAIN * PATIENCE**2 * near[2]}
        | ({board.passages[room]: PATIENCE} if room in board.passages else {})
        for room in board.doors
    }


class Routes:
    def __init__(self, view: SeatView, worth: Worth) -> None:
        self.view, table, board = view, view.table, view.edition.board
        self.moving = view.options.movement
        self.near = _nearness(self.moving, board)
        barred = choices.barred(table, view.me)
        self.worth = {room: worth[room] for room in view.edition.rooms if room not in barred}
        self.value = {
            room: self.worth[room] + ANY_ROOM + max(share * self.worth.get(other, 0) for other, share in onward.items())
            for room, onward in _onward(self.moving, board).items()
            if room not in barred
        }
        straight = board.distances(view.place)
        around = board.distances(view.place, choices.blocked(table, view.me)) if view.step else straight
        self.steps = {room: around.get(room, straight[room] + DETOUR) for room in self.value if room in straight}
        doorsteps = [view.place] * (view.me in table.may_stay) + [board.passages.get(view.place, "")]
        self.at_once = [room for room in doorsteps if room in self.value]  # before any roll

    def move(self) -> TurnOrders:
        """This turn's move, or the roll that has to come first."""
        view = self.view
        options = {room: self.value[room] for room in self.at_once if view.dice is None}
        if view.boxed_in:
            return TurnOrders(ways=(_best(options),)) if options else TurnOrders(done=True)
        if view.must_roll:
            rolling = sum(chance * self._after_roll(roll) for roll, chance in _strides(self.moving).items())
            return TurnOrders(ways=(_best(options | {ROLL: rolling}),))
        stride = max(view.reach.values())
        if not view.edition.board.squares.isdisjoint(view.reach):
            options = {room: self._heading(room, stride) for room in self.value} | options
        for room, steps in view.reach.items():
            if room in self.value and not (room in self.at_once and view.dice is None):
                options[room] = self.value[room] * (1 if _in_time(self.moving, steps) else PATIENCE)
        room = _best(options)
        return TurnOrders(ways=(room,), round_trip=room == view.place and not view.may_stay)

    def arrives(self, room: str) -> bool:
        """Whether going to the room leads to a suggestion this turn."""
        view = self.view
        if room in self.at_once and view.dice is None:
            return True
        return room in self.value and room in view.reach and _in_time(self.moving, view.reach[room])

    def ranked(self) -> list[str]:
        """For a plan: the rooms worth going to, best first."""
        shares = {room: self.near[steps] for room, steps in self.steps.items()} | dict.fromkeys(self.at_once, 1.0)
        rooms = sorted(shares, key=lambda room: shares[room] * self.value[room], reverse=True)
        return [room for room in rooms if self.worth[room]] or [r for r in self.worth if self.worth[r]] or rooms

    def _after_roll(self, roll: int) -> float:
        return max(
            value if self.steps.get(room, roll + 1) <= roll else self._heading(room, roll)
            for room, value in self.value.items()
        )

    def _heading(self, room: str, stride: int) -> float:
        """The value of ending this turn in the corridor, on the way to the room."""
        if room == self.view.place:
            # Only for its own sake: stepping out and in again leads nowhere else.
            return PATIENCE * self.near[min(stride, 2)] * self.value[room] * bool(self.worth[room])
        return PATIENCE * self.near[max(self.steps[room] - stride, 1)] * self.value[room] if room in self.steps else 0


def _best(options: Mapping[str, float]) -> str:
    return max(options, key=options.__getitem__)
