"""The mansion's floor: squares, rooms, doors, and the ways between them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from string import ascii_uppercase

CORRIDOR, STAIRCASE, OUTSIDE = ".", "X", "#"
ARROWS = {"^": (0, -1), "v": (0, 1), "<": (-1, 0), ">": (1, 0)}


def square_at(column: int, row: int) -> str:
    """The name of a square, counting from 0 at the top left."""
    return f"{ascii_uppercase[column]}{row + 1}"


def position_of(square: str) -> tuple[int, int]:
    return ascii_uppercase.index(square[0]), int(square[1:]) - 1


@dataclass(frozen=True, eq=False)
class Board:
    """A place is a room's id or a corridor square's name."""

    rows: tuple[str, ...]  # one character a cell
    marks: Mapping[str, str]  # a cell's character -> its room
    passages: Mapping[str, str]  # both ways

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def cells(self) -> Mapping[str, str]:
        return {square_at(c, r): mark for r, row in enumerate(self.rows) for c, mark in enumerate(row)}

    @cached_property
    def squares(self) -> frozenset[str]:
        return frozenset(name for name, mark in self.cells.items() if mark == CORRIDOR or mark in ARROWS)

    @cached_property
    def staircase(self) -> frozenset[str]:
        return frozenset(name for name, mark in self.cells.items() if mark == STAIRCASE)

    @cached_property
    def beside_staircase(self) -> frozenset[str]:
        return frozenset(s for s in self.squares if not self.staircase.isdisjoint(self.around(s)))

    @cached_property
    def floors(self) -> Mapping[str, tuple[str, ...]]:
        """The cells that each room covers."""
        return {room: tuple(s for s, m in self.cells.items() if m == mark) for mark, room in self.marks.items()}

    @cached_property
    def room_behind(self) -> Mapping[str, str]:
        """Each door's square, and the room that its arrow points into."""
        behind = {s: self.beyond(s, ARROWS[mark]) for s, mark in self.cells.items() if mark in ARROWS}
        return {
            s: self.marks[self.cells[cell]] for s, cell in behind.items() if cell and self.cells[cell] in self.marks
        }

    @cached_property
    def doors(self) -> Mapping[str, tuple[str, ...]]:
        return {room: tuple(s for s, r in self.room_behind.items() if r == room) for room in self.marks.values()}

    @cached_property
    def neighbours(self) -> Mapping[str, tuple[str, ...]]:
        """Where one step leads from each place."""
        steps = {s: tuple(n for n in self.around(s) if n in self.squares) for s in self.cells if s in self.squares}
        for square, room in self.room_behind.items():
            steps[square] += (room,)
        return steps | dict(self.doors)

    def is_room(self, place: str) -> bool:
        return place in self.doors

    def beyond(self, square: str, way: tuple[int, int]) -> str | None:
        column, row = position_of(square)
        column, row = column + way[0], row + way[1]
        return square_at(column, row) if 0 <= column < self.width and 0 <= row < self.height else None

    def around(self, square: str) -> Iterable[str]:
        return filter(None, (self.beyond(square, way) for way in ARROWS.values()))

    def distances(self, start: str, blocked: frozenset[str] = frozenset()) -> Mapping[str, int]:
        """Fewest steps to every other place that can be walked to, through no room and no passage."""
        return _distances(self, start, blocked)

    def walks(self, start: str, steps: int, blocked: frozenset[str]) -> Mapping[str, int]:
        """Where a walk of exactly `steps` ends, or failing that the longest ones, with the steps taken."""
        near = self.distances(start)
        return _walks(self, start, steps, frozenset(b for b in blocked if near.get(b, steps + 1) <= steps))


@lru_cache(maxsize=384)
def _distances(board: Board, start: str, blocked: frozenset[str]) -> Mapping[str, int]:
    found, queue = {start: 0}, [start]
    for place in queue:
        for step in board.neighbours[place]:
            if step not in found and step not in blocked:
                found[step] = found[place] + 1
                if step in board.squares:
                    queue.append(step)
    del found[start]
    return found


@lru_cache(maxsize=768)
def _walks(board: Board, start: str, steps: int, blocked: frozenset[str]) -> Mapping[str, int]:
    # Distance and parity misjudge dead ends and rooms with several doors, so every path is walked.
    neighbours, squares = board.neighbours, board.squares
    ends: list[set[str]] = [set() for _ in range(steps + 1)]
    closed = {start, *blocked}
    rooms: dict[str, int] = {}

    def walk(place: str, taken: int) -> None:
        for step in neighbours[place]:
            if step in closed:
                continue
            if step not in squares:
                rooms[step] = min(taken, rooms.get(step, taken))
                continue
            ends[taken].add(step)
            if taken < steps:
                closed.add(step)
                walk(step, taken + 1)
                closed.remove(step)

    walk(start, 1)
    longest = steps if rooms else max((taken for taken, found in enumerate(ends) if found), default=0)
    return dict(sorted(rooms.items(), key=lambda room: room[1])) | dict.fromkeys(sorted(ends[longest]), longest)
