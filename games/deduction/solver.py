"""From a view to the odds of every card's place."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import prod

from games.deduction.clues import ENVELOPE, Clues, bits_of, clues_of, decks_of, each, unpack
from games.deduction.counting import count_deals, count_envelopes
from games.deduction.estimating import estimate, try_envelopes
from games.deduction.ledger import Contradiction, Ledger
from games.rules.view import SeatView

MOST_STEPS = 3_000_000
QUICK_STEPS = 400_000  # for what is worked out at every mail or turn


@dataclass(frozen=True)
class Odds:
    deals: int | None  # that fit; None if there was too much to count
    chances: Mapping[str, Mapping[str, float]]  # card -> holder -> chance; zero left out
    exact: bool  # if not, a chance of 1 and a holder left out are still certain, and the rest are estimates


class Case:
    """Everything that follows from some clues. Raises Contradiction if it finds that no deal fits them."""

    def __init__(self, clues: Clues, most_steps: int = QUICK_STEPS) -> None:
        self.most_steps = most_steps
        self.ledger = ledger = Ledger(clues).reason()
        self.tally = tally = count_deals(ledger.gaps(), most_steps)
        if tally is None:
            try_envelopes(ledger)
            return
        if not tally.deals:
            raise Contradiction
        # One at a time, so that whatever follows from a counted finding gets a reason of its own.
        for holder, ways in tally.ways.items():
            if cards := ledger.open[holder] & sum([card for card, count in ways.items() if count == tally.deals]):
                ledger.note(holder, cards, True, "counted")
                ledger.reason()
        for holder, ways in tally.ways.items():
            if cards := ledger.open[holder] & ~sum(ways):
                ledger.note(holder, cards, False, "counted")
                ledger.reason()

    @cached_property
    def odds(self) -> Odds:
        ledger, tally = self.ledger, self.tally
        if tally:
            unsure = {h: {card: n / tally.deals for card, n in ways.items()} for h, ways in tally.ways.items()}
        else:
            unsure = estimate(ledger.gaps())
        names = {bit: card for card, bit in bits_of(ledger.clues.edition).items()}
        chances: dict[str, dict[str, float]] = {card: {} for card in names.values()}
        for holder, cards in ledger.has.items():
            for bit, chance in (unsure.get(holder, {}) | dict.fromkeys(each(cards), 1.0)).items():
                chances[names[bit]][holder] = chance
        return Odds(tally.deals if tally else None, chances, exact=tally is not None)

    def chance_of(self, envelope: int) -> float:
        """That the envelope holds exactly these three cards."""
        if envelope & ~self.ledger.may(ENVELOPE):
            return 0.0
        try:
            supposed = self.ledger.supposing(ENVELOPE, envelope, True)
        except Contradiction:
            return 0.0
        if self.tally and (tally := count_deals(supposed.gaps(), self.most_steps)):
            return tally.deals / self.tally.deals
        return prod(self.odds.chances[card][ENVELOPE] for card in unpack(self.ledger.clues.edition, envelope))


def solve(view: SeatView, most_steps: int = MOST_STEPS) -> Odds:
    """The chance of each card's being in each place, with every deal that fits the view counted once."""
    return Case(clues_of(view), most_steps).odds


def solutions_left(view: SeatView, most_steps: int = QUICK_STEPS) -> int:
    """How many envelopes are still possible. On a table too large to count it may be too many, never too few."""
    ledger = Ledger(clues_of(view)).reason()
    if not ledger.open[ENVELOPE]:
        return 1
    decks = decks_of(view.edition)
    unsettled = tuple(tuple(each(cards)) for deck in decks if (cards := deck & ledger.open[ENVELOPE]))
    if (count := count_envelopes(ledger.gaps(), unsettled, most_steps)) is not None:
        return count
    try_envelopes(ledger)
    may = ledger.may(ENVELOPE)
    return prod((deck & may).bit_count() for deck in decks) - sum(w & may == w for w in set(ledger.clues.wrong))
