"""What the seat whose turn it is can do, from what everyone knows."""

from collections.abc import Mapping
from typing import Literal

from games.rules.extras import extras_of
from games.rules.movement import movement_of
from games.rules.table import Table

Step = Literal["move", "suggest", "close"]


def step_of(table: Table, seat: str | None) -> Step | None:
    """What the seat is asked now."""
    turn = table.turn
    if seat != turn.seat or turn.over or table.debt_to(turn.seat):
        return None
    if not turn.moved_by:
        return "move"
    return "suggest" if not turn.suggestion and table.edition.board.is_room(table.tokens[turn.seat]) else "close"


def barred(table: Table, seat: str) -> frozenset[str]:
    return frozenset().union(*(extra.barred(table, seat) for extra in extras_of(table.options)))


def blocked(table: Table, seat: str) -> frozenset[str]:
    """The places that the seat cannot step onto."""
    return table.edition.board.squares.intersection(table.tokens.values()) | barred(table, seat)


def boxed_in(table: Table, seat: str) -> bool:
    return blocked(table, seat).issuperset(table.edition.board.neighbours[table.tokens[seat]])


def _still_choosing(table: Table, seat: str) -> bool:
    return step_of(table, seat) == "move" and table.turn.dice is None


def passage_for(table: Table, seat: str) -> str | None:
    room = table.edition.board.passages.get(table.tokens[seat])
    return room if _still_choosing(table, seat) and room not in barred(table, seat) else None


def may_stay(table: Table, seat: str) -> bool:
    return _still_choosing(table, seat) and seat in table.may_stay


def must_roll(table: Table, seat: str) -> bool:
    """Whether a walk has to wait for dice that are not yet rolled."""
    return _still_choosing(table, seat) and movement_of(table.options).dice > 0


def reach(table: Table, seat: str) -> Mapping[str, int]:
    """Where the seat can walk now, with the steps."""
    if step_of(table, seat) != "move" or must_roll(table, seat):
        return {}
    start, dice = table.tokens[seat], table.turn.dice or ()
    return movement_of(table.options).reach(table.edition.board, start, blocked(table, seat), dice)
