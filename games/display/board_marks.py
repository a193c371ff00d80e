"""What a view adds to the empty mansion: the places in reach, locks, the key, tokens and weapons."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from games.display import board_art as art
from games.display import portraits
from games.display.board_house import door
from games.display.board_plan import CELL, Box, box_of, outline, room_plans, slots, widest_block
from games.rules.board import ARROWS
from games.rules.cards import Edition
from games.rules.view import SeatView
from games.words.i18n import cached_by_language

PIECE = Box(-15, -21, 30, 36)  # with the ring, the pointer and the key


class BoardMark(NamedTuple):
    """A drawing and where it goes. The same drawing recurs in many places, so mail renders it once."""

    art: str
    box: Box  # what the drawing covers, about its own origin
    x: float = 0
    y: float = 0
    scale: float = 1
    card: str = ""

    @property
    def svg(self) -> str:
        return art.placed(self.art, self.x, self.y, self.scale)


def in_reach(view: SeatView) -> tuple[str, ...]:
    """Every place where the seat's move can end."""
    others = (view.passage, view.place if view.may_stay else None)
    return tuple(dict.fromkeys((*view.reach, *filter(None, others))))


@lru_cache(maxsize=2048)
def reach_mark(edition: Edition, place: str) -> BoardMark:
    if edition.board.is_room(place):
        path = outline(edition.board.floors[place], inset=3)
        glow = f'<path class="glow" d="{path}" fill="none" stroke="{art.REACH}" stroke-width="4"/>'
        sills = "".join(door(edition.board, square, arrow=False) for square in edition.board.doors[place])
        return BoardMark(glow + sills, room_plans(edition)[place].bounds.grown(3))
    pip = f'<circle r="2.5" fill="{art.REACH}"/>'
    if way := ARROWS.get(edition.board.cells[place]):
        dx, dy = way
        pip = f'<path d="M-2-4L4 0-2 4z" transform="matrix({dx} {dy} {-dy} {dx} 0 0)" fill="{art.REACH}"/>'
    tile = (
        f'<rect class="glow" x="-8" y="-8" width="16" height="16" rx="4" fill="#9fe3dc" stroke="{art.REACH}" '
        f'stroke-width="1.7"/>{pip}'
    )
    return BoardMark(tile, Box(-10, -10, CELL, CELL), *box_of([place]).centre)


def lock_marks(edition: Edition, room: str) -> Iterator[BoardMark]:
    """A red line inside the walls, and a padlock on each door."""
    board = edition.board
    path = outline(board.floors[room], inset=3)
    line = f'<path class="locked" d="{path}" fill="none" stroke="#a81e2d" stroke-width="3" stroke-dasharray="4 7"/>'
    yield BoardMark(line, room_plans(edition)[room].bounds)
    for square in board.doors[room]:
        (x, y), (dx, dy) = box_of([square]).centre, ARROWS[board.cells[square]]
        yield BoardMark(art.PADLOCK, PIECE, x + dx * CELL * 0.55, y + dy * CELL * 0.55)


def key_mark(edition: Edition) -> BoardMark:
    disc = f'<circle class="key" r="13" fill="{art.INK}" stroke="{art.BRASS}"/>{art.KEY}'
    stairs = widest_block(edition.board.staircase)
    return BoardMark(disc, PIECE, *stairs.centre, min(1.3, stairs.width / 26, stairs.height / 26))


def pieces(view: SeatView) -> list[BoardMark]:
    """In the order of drawing, which leaves the reader's own token on top."""
    table, edition = view.table, view.edition
    marks = [mark for room in edition.in_order(table.locked) for mark in lock_marks(edition, room)]
    if view.options.skeleton_key and not table.key_holder:
        marks.append(key_mark(edition))
    roster: dict[str, list[str]] = {}
    for card, place in (*table.tokens.items(), *table.weapons.items()):
        roster.setdefault(place, []).append(card)
    for place, cards in roster.items():
        if edition.board.is_room(place):
            size, centres = slots(room_plans(edition)[place].pieces, len(cards))
        else:
            size, centres = CELL + 6, [box_of([place]).centre] * len(cards)
        marks += (
            BoardMark(_piece(view, c), PIECE, x, y, size / CELL, c) for c, (x, y) in zip(cards, centres, strict=True)
        )
    return sorted(marks, key=lambda mark: mark.card == view.seat)


def _piece(view: SeatView, card: str) -> str:
    table = view.table
    if card in table.weapons:
        return art.weapon(card)
    return _token(view.edition, card, card == view.seat, card in table.out, card == table.key_holder)


@cached_by_language(512)
def _token(edition: Edition, suspect: str, mine: bool, out: bool, has_key: bool) -> str:
    token = portraits.token(edition, suspect, mine=mine, out=out)
    if has_key:
        token += art.placed(
            f'<rect class="key" x="-14" y="-8" width="28" height="16" rx="8" fill="{art.INK}"/>{art.KEY}', 6, 10, 0.55
        )
    return token
