"""For a teaching game: what anyone at the table can conclude from one suggestion."""

from collections.abc import Iterator, Mapping

from games.deduction.clues import ENVELOPE, FACE_UP, pack, public_clues, unpack
from games.deduction.ledger import Ledger
from games.deduction.reasons import notebook_voice, placed, reason_for
from games.rules.view import Inquiry, SeatView
from games.rules.voice import Voice
from games.words import N_
from games.words import gettext as _

UNANSWERED = {  # by whether any cards lie face up
    False: (
        N_("Nobody disproved it, so each of the three is in the envelope or in your own hand."),
        N_("Nobody disproved it, so each of the three is in the envelope or in the hand of {who:who}."),
    ),
    True: (
        N_("Nobody disproved it, so each of the three is in the envelope or in your own hand, unless it lies face up."),
        N_(
            "Nobody disproved it, so each of the three is in the envelope or in the hand of {who:who}, "
            "unless it lies face up."
        ),
    ),
}
CLEARED = (
    N_("You have {card:the}, so it is not in the envelope."),
    N_("{who:who} has {card:the}, so it is not in the envelope."),
    N_("{who:who} have {card:the}, so it is not in the envelope."),
)


def taught(view: SeatView) -> tuple[Inquiry, ...]:
    """A teaching game explains as many suggestions as it has seats."""
    return view.inquiries[: len(view.table.seats)] if view.options.teaching else ()


def lesson(view: SeatView, inquiry: Inquiry, names: Mapping[str, str]) -> tuple[str, ...]:
    """Sentences from public knowledge alone, as it stood just after that suggestion."""
    voice = notebook_voice(view, names)
    before, after = (Ledger(public_clues(view, n)).reason() for n in (inquiry.n, inquiry.n + 1))
    return (*_answers(inquiry, before, voice), *_consequences(before, after, voice))


def _answers(inquiry: Inquiry, before: Ledger, voice: Voice) -> Iterator[str]:
    if inquiry.passed:
        yield voice.about(
            inquiry.passed,
            N_("You passed, and so have none of {cards:the}."),
            N_("{who:who} passed, and so has none of {cards:the}."),
            N_("{who:who} passed, and so have none of {cards:the}."),
            cards=inquiry.cards,
        )
    if holder := inquiry.disprover:
        yield voice.about(
            holder,
            N_("You disproved it, and so have at least one of {cards:the}."),
            N_("{who:who} disproved it, and so has at least one of {cards:the}."),
            N_("{who:who} disproved it, and so have at least one of {cards:the}."),
            cards=inquiry.cards,
        )
        if known := unpack(voice.edition, pack(voice.edition, inquiry.cards) & before.has[holder]):
            yield voice.fill(_("That is nothing new: everyone could tell that about {cards:the}."), cards=known)
        else:
            yield _("Once two of those are ruled out for that hand, it must hold the third.")
    else:
        yield voice.about(inquiry.seat, *UNANSWERED[FACE_UP in before.has])


def _consequences(before: Ledger, after: Ledger, voice: Voice) -> Iterator[str]:
    for finding in after.findings:
        for card in unpack(voice.edition, finding.cards & ~before.has[finding.holder]) if finding.has else ():
            inside = finding.holder == ENVELOPE
            found = placed(voice, card, ENVELOPE) if inside else voice.about(finding.holder, *CLEARED, card=card)
            yield " ".join(filter(None, (found, reason_for(finding, after, voice))))
