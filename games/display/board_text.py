"""The board in words."""

from collections.abc import Mapping

from games.rules.view import SeatView
from games.words import Words, ngettext
from games.words import gettext as _


def whereabouts(view: SeatView, names: Mapping[str, str]) -> tuple[str, ...]:
    """Who and what is where, a line for each place. `names` says what to call a seat."""
    table, edition, words = view.table, view.edition, Words(view.edition)

    def called(card: str) -> str:
        return names.get(card) or words.as_the(card)

    lines = []
    for room in edition.rooms:
        here = [called(card) for card, at in (*table.tokens.items(), *table.weapons.items()) if at == room]
        if here or room in table.locked:
            line = _("{room:short} (locked): {here}") if room in table.locked else _("{room:short}: {here}")
            lines.append(words.fill(line, room=room, here=", ".join(here) or _("empty")))
    for suspect, place in table.tokens.items():
        if not edition.board.is_room(place):
            lines.append(_on_a_square(words, place, called(suspect)))
    if view.options.skeleton_key:
        lines.append(key_line(called(table.key_holder) if table.key_holder else None))
    return tuple(lines)


def key_line(holder: str | None) -> str:
    return _("Skeleton key: held by {who}").format(who=holder) if holder else _("Skeleton key: on the staircase")


def _on_a_square(words: Words, square: str, who: str) -> str:
    """A square's name means little without the picture, so the nearest room is added."""
    board = words.edition.board
    room, steps = next((near for near in board.distances(square).items() if board.is_room(near[0])), (None, 0))
    if room is None:
        line = _("Square {square}: {who}")
    elif steps == 1:
        line = _("Square {square}: {who}, at the door of {room:the}")
    else:
        line = ngettext(
            "Square {square}: {who}, {steps} step from {room:the}",
            "Square {square}: {who}, {steps} steps from {room:the}",
            steps,
        )
    return words.fill(line, square=square, who=who, steps=steps, room=room)
