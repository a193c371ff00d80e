"""Exact answers over every deal that fits. A step is one partial deal offered one card for one holder."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from games.deduction.clues import ENVELOPE
from games.deduction.dealing import Taker, TooMuchWork, plan_dealing
from games.deduction.ledger import Gap

Layer = dict[int, int]  # by partial deal


class Tally(NamedTuple):
    deals: int
    ways: Mapping[str, Mapping[int, int]]  # holder -> card -> the deals that put it there; zero left out


@lru_cache(maxsize=128)
def count_deals(gaps: tuple[Gap, ...], most_steps: int) -> Tally | None:
    """None if that would take more than `most_steps`."""
    try:
        dealing = plan_dealing(gaps, most_steps)
    except TooMuchWork:
        return None
    layer, history = {dealing.start: 1}, []
    for card, takers in dealing.cards.items():
        if (most_steps := most_steps - len(layer) * len(takers)) < 0:
            return None
        after: Layer = {}
        so_far = after.get
        for (holder, field, takes, _), offered in _offers(layer, takers):
            history.append((card, holder, field, takes, offered))
            for deal, count in offered.items():
                if (key := deal & field) in takes:
                    deal -= takes[key]
                    after[deal] = so_far(deal, 0) + count
        layer = after
    ways: dict[str, dict[int, int]] = {gap.holder: {} for gap in gaps}
    later: Layer = {}
    endings, dealt = {0: 1}, 0
    for card, holder, field, takes, offered in reversed(history):
        if card != dealt:
            later, endings, dealt = endings, {}, card
        total, so_far, ending = 0, endings.get, later.get
        for deal, count in offered.items():
            if (key := deal & field) in takes and (rest := ending(deal - takes[key])):
                endings[deal] = so_far(deal, 0) + rest
                total += count * rest
        if total:
            ways[holder][card] = total
    return Tally(layer.get(0, 0), ways)


@lru_cache(maxsize=128)
def count_envelopes(gaps: tuple[Gap, ...], decks: tuple[tuple[int, ...], ...], most_steps: int) -> int | None:
    """How many choices of one card from each deck some deal puts in the envelope; None past `most_steps`."""
    # Each partial deal carries the set of envelopes that it still allows, one bit an envelope.
    allows: dict[int, int] = {}
    size = 1
    for deck in decks:
        repeat = sum(1 << size * at for at in range(len(deck)))
        allows = {card: envelopes * repeat for card, envelopes in allows.items()}
        allows |= {card: (1 << size) - 1 << size * at for at, card in enumerate(deck)}
        size *= len(deck)
    try:
        dealing = plan_dealing(gaps, most_steps)
    except TooMuchWork:
        return None
    layer = {dealing.start: (1 << size) - 1}
    for card, takers in dealing.cards.items():
        if (most_steps := most_steps - len(layer) * len(takers)) < 0:
            return None
        after: Layer = {}
        for (holder, field, takes, _), offered in _offers(layer, takers):
            allowed = allows[card] if holder == ENVELOPE else -1
            for deal, envelopes in offered.items():
                if (key := deal & field) in takes:
                    deal -= takes[key]
                    after[deal] = after.get(deal, 0) | envelopes & allowed
        layer = after
    return layer.get(0, 0).bit_count()


def _offers(layer: Layer, takers: list[Taker]) -> list[tuple[Taker, Layer]]:
    """The partial deals in which each holder may be given the card: not those in which another must have it."""
    offers: list[tuple[Taker, Layer]] = []
    forced: list[tuple[Taker, Layer]] = []
    for taker in takers:
        _, field, _, must = taker
        if must and (needy := {deal: value for deal, value in layer.items() if deal & field in must}):
            layer = {deal: value for deal, value in layer.items() if deal not in needy}
            forced.append((taker, needy))
    needs = {taker.holder: needy for taker, needy in forced}
    for taker in takers:
        offers.append((taker, layer | needs[taker.holder] if taker.holder in needs else layer))
    return offers
