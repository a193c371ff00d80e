"""The board in words."""

from collections.abc import Mapping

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
