"""For tables too large to count: certainties that are sound but may be incomplete, and estimated chances."""

from games.deduction.clues import ENVELOPE, each
from games.deduction.ledger import Contradiction, Gap, Ledger

ROUNDS = 12
NEVER_SURE = 0.001  # an estimate must not pass for a certainty


def try_envelopes(ledger: Ledger) -> None:
    """Suppose each card in the envelope, and then out of it. What leads to a contradiction is settled."""
    for card in each(ledger.open[ENVELOPE]):
        for inside in (True, False):
            if card & ledger.open[ENVELOPE]:
                try:
                    ledger.supposing(ENVELOPE, card, inside)
                except Contradiction:
                    ledger.note(ENVELOPE, card, not inside, "counted")
                    ledger.reason()


def estimate(gaps: tuple[Gap, ...]) -> dict[str, dict[int, float]]:
    """Holder -> card -> chance, scaled in turn to fit the needs, the hand sizes, and one place for each card."""
    chances = {gap.holder: dict.fromkeys(each(gap.may), gap.slots / gap.may.bit_count()) for gap in gaps}
    needs = [(chances[gap.holder], tuple(each(need))) for gap in gaps for need in gap.needs]
    places: dict[int, list[dict[int, float]]] = {}
    for hand in chances.values():
        for card in hand:
            places.setdefault(card, []).append(hand)
    for _ in range(ROUNDS):
        for hand, cards in needs:
            if (total := sum([hand[card] for card in cards])) < 1:
                for card in cards:
                    hand[card] /= total
        for gap in gaps:
            hand = chances[gap.holder]
            scale = gap.slots / sum(hand.values())
            for card in hand:
                hand[card] = max(hand[card] * scale, NEVER_SURE)
        for card, hands in places.items():
            total = sum([hand[card] for hand in hands])
            for hand in hands:
                hand[card] /= total
    return chances
