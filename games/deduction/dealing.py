"""A plan for dealing the unknown cards one at a time: in which order, and what each does to each hand.

A partial deal is one int. Each holder has a field in it, with its free slots and one bit for each unmet need.
Partial deals with the same int have the same futures, so they are counted together.
"""

from typing import NamedTuple

from games.deduction.clues import each
from games.deduction.ledger import Gap


class TooMuchWork(Exception):
    pass


class Taker(NamedTuple):
    """One holder's part in the dealing of one card."""

    holder: str
    field: int
    takes: dict[int, int]  # its field -> what taking the card subtracts; absent if the hand could not be finished
    must: set[int]  # the fields with which the hand cannot be finished without this card


class Dealing(NamedTuple):
    start: int
    cards: dict[int, list[Taker]]


def plan_dealing(gaps: tuple[Gap, ...], most_steps: int) -> Dealing:
    """Raises TooMuchWork."""
    cards: dict[int, list[Taker]] = {card: [] for card in _order(gaps)}
    start = shift = 0
    for gap in gaps:
        start |= _add_holder(cards, gap, shift, most_steps // len(gaps))
        shift += gap.slots.bit_length() + len(gap.needs)
    return Dealing(start, cards)


def _order(gaps: tuple[Gap, ...]) -> list[int]:
    """Partial deals multiply with every need and hand that is begun and not finished, so keep those few."""
    spans = [(need, 1.0) for gap in gaps for need in gap.needs] + [(gap.may, gap.slots / 2) for gap in gaps]
    unknown = 0
    for gap in gaps:
        unknown |= gap.may
    cost = {card: sum(weight for span, weight in spans if span & card) for card in each(unknown)}
    order = []
    while cost:
        chosen = min(cost, key=cost.__getitem__)
        order.append(chosen)
        del cost[chosen]
        before, unknown = unknown, unknown ^ chosen
        for span, weight in spans:
            if span & chosen and (rest := span & unknown):
                left = rest.bit_count()
                saving = weight / left + (weight if span & before == span else -weight / (left + 1))
                for card in cost:
                    if card & rest:
                        cost[card] -= saving
    return order


def _add_holder(cards: dict[int, list[Taker]], gap: Gap, shift: int, most_steps: int) -> int:
    """Follow this hand alone to its end and back, so that the count never enters one of its dead ends."""
    one, width = 1 << shift, gap.slots.bit_length()
    slots = (one << width) - one
    flags = [(one << width + at, need) for at, need in enumerate(gap.needs)]
    unmet = sum(flag for flag, _ in flags)
    start = gap.slots << shift | unmet
    fields, layers = {start}, []
    for card in cards:
        if card & gap.may:
            keep = ~sum([flag for flag, need in flags if need & card])
            taken = {field: field - one & keep for field in fields if field & slots}
            layers.append((card, fields, taken))
            fields = fields.union(taken.values())
            if (most_steps := most_steps - len(fields)) < 0:
                raise TooMuchWork
    alive = {0}
    for card, fields, taken in reversed(layers):
        takes = {field: field - after for field, after in taken.items() if after in alive}
        must = takes.keys() - alive
        cards[card].append(Taker(gap.holder, slots | unmet, takes, must))
        alive = alive & fields | must
    return start
