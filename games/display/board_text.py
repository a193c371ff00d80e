"""The board in words, and in monospace."""

from collections.abc import Mapping
from string import ascii_uppercase

from games.display.board_marks import in_reach
from games.display.board_plan import initials
from games.rules.board import OUTSIDE, square_at
from games.rules.view import SeatView


def whereabouts(view: SeatView, names: Mapping[str, str]) -> tuple[str, ...]:
    """Who and what is where, a line for each place. `names` says what to call a seat."""
    table, edition = view.table, view.edition

    def called(card: str) -> str:
        return names.get(card) or edition.the(card)

    lines = []
    for room in edition.rooms:
        here = [called(card) for card, at in (*table.tokens.items(), *table.weapons.items()) if at == room]
        if here or room in table.locked:
            lines.append(f"{edition.short(room)}{' (locked)' * (room in table.locked)}: {', '.join(here) or 'empty'}")
    for suspect, place in table.tokens.items():
        if not edition.board.is_room(place):
            lines.append(f"Square {place}: {called(suspect)}{_bearings(view, place)}")
    if view.options.skeleton_key:
        lines.append(
            f"Skeleton key: {f'held by {called(table.key_holder)}' if table.key_holder else 'on the staircase'}"
        )
    return tuple(lines)


def _bearings(view: SeatView, square: str) -> str:
    """A square's name means little without the picture, so the nearest room is added."""
    edition = view.edition
    steps = edition.board.distances(square)
    room = next((place for place in steps if edition.board.is_room(place)), None)
    if room is None:
        return ""
    return (
        f", at the door of {edition.the(room)}"
        if steps[room] == 1
        else f", {steps[room]} steps from {edition.the(room)}"
    )


def board_text(view: SeatView) -> str:
    """Rooms in lower case, `=` for the staircase, tokens by their initials, and `*` for a square in reach."""
    board, letters = view.edition.board, initials(view.edition)
    cells = {s: " " if m == OUTSIDE else m.lower() if m in board.marks else m for s, m in board.cells.items()}
    cells |= dict.fromkeys(board.staircase, "=") | dict.fromkeys(board.squares.intersection(in_reach(view)), "*")
    cells |= {place: letters[suspect] for suspect, place in view.table.tokens.items() if place in board.squares}
    lines = ["   " + " ".join(ascii_uppercase[: board.width])]
    for row in range(board.height):
        lines.append(f"{row + 1:2} " + "".join(f"{cells[square_at(column, row)]:2}" for column in range(board.width)))
    return "\n".join((*(line.rstrip() for line in lines), "", *whereabouts(view, {})))
