"""How much a suggestion is expected to teach about the envelope, taking the three cards' places as independent."""

from collections.abc import Mapping, Sequence
from math import log2
from typing import NamedTuple

from games.deduction.clues import ENVELOPE

WHEREABOUTS = 0.1  # the worth of learning who holds a card, beside learning whether the envelope does


class Prospect(NamedTuple):
    """One card, when the question has come round to one holder."""

    held: float  # the chance that this holder has it
    if_shown: float  # bits learned
    if_not: float  # bits learned from the passes so far
    seen: bool  # a holder with a card that the asker has seen will show it again


class Outlook(NamedTuple):
    prospects: Sequence[Prospect]  # in the order of asking
    if_undisproved: float


def outlook(chances: Mapping[str, float], asked: Sequence[str], seen: bool) -> Outlook:
    guilty, left = chances.get(ENVELOPE, 0.0), 1.0

    def learned() -> float:
        return _surprise(min(guilty / left, 1), guilty) - WHEREABOUTS * log2(left) if left > 1e-9 else 0.0

    prospects = []
    for holder in asked:
        chance = chances.get(holder, 0.0)
        if_shown = _surprise(0, guilty) - WHEREABOUTS * log2(chance) if chance else 0.0
        prospects.append(Prospect(min(chance / left, 1) if chance else 0.0, if_shown, learned(), seen))
        left -= chance
    return Outlook(prospects, learned())


def expected_lesson(suspect: Outlook, weapon: Outlook, room: Outlook) -> float:
    """In bits."""
    total, unanswered = 0.0, 1.0
    for a, b, c in zip(suspect.prospects, weapon.prospects, room.prospects, strict=True):
        if not (held := a.held + b.held + c.held):
            continue
        passes = (1 - a.held) * (1 - b.held) * (1 - c.held)
        learned = a.if_not + b.if_not + c.if_not
        if not ((a.seen and a.held) or (b.seen and b.held) or (c.seen and c.held)):
            shown = (
                a.held * (a.if_shown - a.if_not) + b.held * (b.if_shown - b.if_not) + c.held * (c.if_shown - c.if_not)
            )
            learned += shown / held
        total += unanswered * (1 - passes) * learned
        unanswered *= passes
    return total + unanswered * (suspect.if_undisproved + weapon.if_undisproved + room.if_undisproved)


def _surprise(now: float, before: float) -> float:
    """The bits that it takes to move a chance from `before` to `now`."""
    return sum(p * log2(p / q) for p, q in ((now, before), (1 - now, 1 - before)) if p > 0 and q > 0)
