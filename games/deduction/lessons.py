"""For a teaching game: what anyone at the table can conclude from one suggestion."""

from collections.abc import Iterator, Mapping

from games.deduction.clues import ENVELOPE, FACE_UP, pack, public_clues, unpack
from games.deduction.ledger import Ledger
from games.deduction.reasons import reason_for
from games.deduction.wording import Wording
from games.rules.view import Inquiry, SeatView
from games.words import listing


def taught(view: SeatView) -> tuple[Inquiry, ...]:
    """A teaching game explains as many suggestions as it has seats."""
    return view.inquiries[: len(view.table.seats)] if view.options.teaching else ()


def lesson(view: SeatView, inquiry: Inquiry, names: Mapping[str, str]) -> tuple[str, ...]:
    """Sentences from public knowledge alone, as it stood just after that suggestion."""
    words = Wording(view, names)
    before, after = (Ledger(public_clues(view, n)).reason() for n in (inquiry.n, inquiry.n + 1))
    return (*_answers(inquiry, before, words), *_consequences(before, after, words))


def _answers(inquiry: Inquiry, before: Ledger, words: Wording) -> Iterator[str]:
    cards, asker = words.slashed(inquiry.cards), inquiry.seat
    if inquiry.passed:
        first, *others = inquiry.passed
        who = listing([words.subject(first), *map(words.who, others)], "and")
        yield f"{who} passed, and so {'have' if others else words.have(first)} none of {cards}."
    if holder := inquiry.disprover:
        yield f"{words.subject(holder)} disproved it, and so {words.have(holder)} at least one of {cards}."
        if known := pack(words.edition, inquiry.cards) & before.has[holder]:
            yield f"That is nothing new: everyone could tell that about {words.cards(unpack(words.edition, known))}."
        else:
            yield "Once two of those are ruled out for that hand, it must hold the third."
    else:
        hand = "your own hand" if asker == words.reader else f"the hand of {words.who(asker)}"
        lying = ", unless it lies face up" if FACE_UP in before.has else ""
        yield f"Nobody disproved it, so each of the three is in the envelope or in {hand}{lying}."


def _consequences(before: Ledger, after: Ledger, words: Wording) -> Iterator[str]:
    for finding in after.findings:
        for card in unpack(words.edition, finding.cards & ~before.has[finding.holder]) if finding.has else ():
            cleared = "" if finding.holder == ENVELOPE else ", so it is not in the envelope"
            yield f"{words.placed(card, finding.holder)}{cleared}. {reason_for(finding, after, words)}"
