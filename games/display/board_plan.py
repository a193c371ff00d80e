"""Where things go on the picture of a board, whatever the shape of its rooms."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import ceil
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from games.rules.board import position_of
from games.rules.cards import Edition
from games.words.i18n import cached_by_language

CELL = 20  # the side of a square, in the picture's units
LARGEST_PIECE, SMALLEST_PIECE = 30, 6
Point = tuple[int, int]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)


class RoomPlan(NamedTuple):
    bounds: Box
    name: Box
    pieces: Box
    passage: Box


def box_of(squares: Iterable[str]) -> Box:
    columns, rows = zip(*map(position_of, squares), strict=True)
    left, top = min(columns), min(rows)
    return Box(left * CELL, top * CELL, (max(columns) - left + 1) * CELL, (max(rows) - top + 1) * CELL)


def widest_block(squares: Iterable[str]) -> Box:
    """The largest rectangle among these cells. Width counts for more, since a name must fit across it."""
    cells = set(map(position_of, squares))
    blocks = []
    for left, top in sorted(cells):
        width, height = max(column for column, _ in cells) - left + 1, 0
        while (left, top + height) in cells:
            width = next((run for run in range(width) if (left + run, top + height) not in cells), width)
            height += 1
            blocks.append(Box(left * CELL, top * CELL, width * CELL, height * CELL))
    return max(blocks, key=lambda box: min(box.width, 8 * CELL) ** 2 * box.height)


@lru_cache(maxsize=32)
def room_plans(edition: Edition) -> Mapping[str, RoomPlan]:
    """The name at the top of each room, any passage at the bottom, and the pieces between them."""
    plans = {}
    for room, squares in edition.board.floors.items():
        left, top, width, height = widest_block(squares)
        spare = max(4, (height - 100) / 3) if height > 2 * CELL else 2
        band = min(CELL, (height - 2 * spare) / 2.5)
        foot = band * (room in edition.board.passages)
        plans[room] = RoomPlan(
            bounds=box_of(squares),
            name=Box(left + 6, top + spare + 1, width - 12, band),
            pieces=Box(left + 5, top + spare + band, width - 10, height - 2 * spare - band - foot),
            passage=Box(left + 6, top + height - spare - foot, width - 12, foot),
        )
    return plans


def slots(box: Box, count: int) -> tuple[int, list[tuple[float, float]]]:
    """The largest size at which so many pieces fit the box, and their centres, in even rows."""
    sizes = range(LARGEST_PIECE, SMALLEST_PIECE, -2)
    size = next((s for s in sizes if (box.width // s) * max(0, box.height // s) >= count), SMALLEST_PIECE)
    rows = ceil(count / max(1, box.width // size))
    across, (x, y) = ceil(count / rows), box.centre
    centres = []
    for at in range(count):
        row, column = divmod(at, across)
        beside = min(across, count - row * across)
        centres.append((x + (column - (beside - 1) / 2) * size, y + (row - (rows - 1) / 2) * size))
    return size, centres


def outline(squares: Iterable[str], inset: int = 0) -> str:
    """SVG path data for the edge of these cells, holes included."""
    cells = set(map(position_of, squares))
    edges: dict[Point, list[Point]] = {}  # from each corner, clockwise
    for x, y in sorted(cells):
        for corner, (dx, dy) in (
            ((x, y), (1, 0)),
            ((x + 1, y), (0, 1)),
            ((x + 1, y + 1), (-1, 0)),
            ((x, y + 1), (0, -1)),
        ):
            if (x + dy, y - dx) not in cells:
                edges.setdefault(corner, []).append((dx, dy))
    path = ""
    for corner in list(edges):
        loop = []
        while edges[corner]:
            way = edges[corner].pop()
            loop.append((corner, way))
            corner = corner[0] + way[0], corner[1] + way[1]
        turns = [
            f"{x * CELL - inset * (came[1] + goes[1])} {y * CELL + inset * (came[0] + goes[0])}"
            for ((x, y), goes), (_, came) in zip(loop, loop[-1:] + loop[:-1], strict=True)
            if goes != came
        ]
        path += f"M{' '.join(turns)}z" if turns else ""
    return path


def ems(text: str) -> float:
    """Roughly how wide a text is, since the reader's fonts are not known."""
    return sum(
        1 if east_asian_width(letter) in "WF" else 0.32 if letter in " .'ijlI" else 0.58
        for letter in text
        if not combining(letter)
    )


@cached_by_language(32)
def initials(edition: Edition) -> Mapping[str, str]:
    """One or two characters for each suspect's token, no two alike."""
    names = {suspect: list(filter(str.isalnum, edition.short(suspect))) or ["?"] for suspect in edition.suspects}
    firsts = [name[0].upper() for name in names.values()]
    found: dict[str, str] = {}
    for number, ((suspect, name), first) in enumerate(zip(names.items(), firsts, strict=True), 1):
        wishes = [first] if firsts.count(first) == 1 else [first + letter.lower() for letter in name[1:]]
        found[suspect] = next(w for w in (*wishes, first, f"{first}{number}") if w not in found.values())
    return found
