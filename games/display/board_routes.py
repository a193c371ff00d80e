"""The way from one place to another, on the picture of the board."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import pairwise

from games.display.board_plan import CELL, box_of, room_plans
from games.rules import choices
from games.rules.board import ARROWS, Board
from games.rules.cards import Edition
from games.rules.view import SeatView

Spot = tuple[float, float]


def walk(edition: Edition, start: str, goal: str, blocked: frozenset[str] = frozenset()) -> list[Spot]:
    """Square by square, from and to just inside a room's door. It goes around `blocked` if it can."""
    board = edition.board
    places = _shortest(board, start, goal, blocked) or _shortest(board, start, goal, frozenset())
    beside = (*places[1:2], *places[:-1])  # for a room, the square at its door
    return [
        _inside(board, door) if board.is_room(place) else box_of([place]).centre
        for place, door in zip(places, beside, strict=True)
    ]


@lru_cache(maxsize=1024)
def _shortest(board: Board, start: str, goal: str, blocked: frozenset[str]) -> tuple[str, ...]:
    steps = board.distances(start, blocked)
    if goal not in steps:
        return ()
    places = [goal]
    for left in reversed(range(1, steps[goal])):
        nearer = [s for s in board.neighbours[places[-1]] if s in board.squares and steps.get(s) == left]
        ahead = [s for s in nearer if len(places) > 1 and (s[0] == places[-2][0] or s[1:] == places[-2][1:])]
        places.append((ahead or nearer)[0])  # straight on, for fewer corners
    return start, *reversed(places)


def _inside(board: Board, door: str) -> Spot:
    (x, y), (dx, dy) = box_of([door]).centre, ARROWS[board.cells[door]]
    return x + dx * CELL, y + dy * CELL


def planned_route(view: SeatView, stops: Sequence[str]) -> str:
    """From the seat's token through a plan's stops, which are numbered."""
    legs = [_leg(view.edition, start, goal) for start, goal in pairwise((view.place, *stops))]
    lines = "".join(line for line, _ in legs)
    numbers = "".join(
        f'<circle cx="{x:g}" cy="{y:g}" r="11"/><text x="{x:g}" y="{y + 5:g}">{number}</text>'
        for number, (_, (x, y)) in enumerate(legs, 1)
    )
    return f'<g class="route planned">{lines}{numbers}</g>' if legs else ""


def offered_routes(view: SeatView, start: str, attribute: str) -> Iterator[str]:
    """To each room. The page shows the one to the room that is chosen."""
    blocked = choices.blocked(view.table, view.me) if view.step else frozenset()
    for room in (room for room in view.edition.rooms if room != start):
        line, (x, y) = _leg(view.edition, start, room, blocked, passage=not view.step or room == view.passage)
        yield f'<g class="route" {attribute}="{escape(room)}">{line}<circle cx="{x:g}" cy="{y:g}" r="7"/></g>'


def _leg(
    edition: Edition, start: str, goal: str, blocked: frozenset[str] = frozenset(), passage: bool = True
) -> tuple[str, Spot]:
    """Its line, drawn twice to give it a casing, and where it ends."""
    plans, kind = room_plans(edition), ""
    if passage and edition.board.passages.get(start) == goal:
        spots, kind = [(plans[r].passage.left + 8, plans[r].passage.top - 10) for r in (start, goal)], "passage"
    else:
        spots = walk(edition, start, goal, blocked) or [(plans[goal].pieces if goal in plans else box_of([goal]))[:2]]
    corners = (b for a, b, c in zip(spots, spots[1:], spots[2:], strict=False) if a[0] != c[0] and a[1] != c[1])
    points = " ".join(f"{x:g} {y:g}" for x, y in (spots[0], *corners, spots[-1]))
    return f'<path class="{kind}" d="M{points}"/>' * 2, spots[-1]
