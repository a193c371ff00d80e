"""What is certain about every card, and why."""

from collections.abc import Mapping
from typing import NamedTuple

from games.deduction.clues import ENVELOPE, FACE_UP, Finding, Group, clues_of, decks_of, each, unpack
from games.deduction.ledger import Ledger
from games.deduction.solver import Case
from games.rules.cards import DUMMY
from games.rules.view import SeatView
from games.rules.voice import Voice
from games.words import N_, ngettext
from games.words import gettext as _

PLAIN = {
    "own": N_("It is in your hand."),
    "not_own": N_("It is not in your hand."),
    "open": N_("It lies face up."),
    "not_open": N_("It does not lie face up."),
    "peeked": N_("You looked in the envelope."),
    "seen": N_("{who:who} showed it to you."),
    "nobody_else": N_("It is not in the envelope, and nobody else can have it."),
    "wrong_accusation": N_("The other two cards of a wrong accusation are in the envelope, so this one is not."),
}
BY_SIZE = {
    "full": (
        N_("You have {cards}, and no room for another."),
        N_("{who:who} has {cards}, and no room for another."),
        N_("{who:who} have {cards}, and no room for another."),
    ),
    "needs_all": (
        N_("You have {cards}, and every other is ruled out."),
        N_("{who:who} has {cards}, and every other is ruled out."),
        N_("{who:who} have {cards}, and every other is ruled out."),
    ),
    "spoken_for": (
        N_("You have {cards}, all needed to explain what is known and what was shown."),
        N_("{who:who} has {cards}, all needed to explain what is known and what was shown."),
        N_("{who:who} have {cards}, all needed to explain what is known and what was shown."),
    ),
}
LAST_OF_KIND = {
    "suspect": N_("Every other suspect is ruled out."),
    "weapon": N_("Every other weapon is ruled out."),
    "room": N_("Every other room is ruled out."),
}
# By whether the holder passed on some of the group's other cards, and whether some are ruled out in another way.
LAST_OF_GROUP = {
    (True, False): (
        N_("You had one of {cards:slashed} to show {to:who}, but passed on {passed:the}."),
        N_("{who:who} had one of {cards:slashed} to show {to:who}, but passed on {passed:the}."),
    ),
    (False, True): (
        N_("You had one of {cards:slashed} to show {to:who}, but cannot have {others:the or}."),
        N_("{who:who} had one of {cards:slashed} to show {to:who}, but cannot have {others:the or}."),
    ),
    (True, True): (
        N_("You had one of {cards:slashed} to show {to:who}, but passed on {passed:the} and cannot have {others:the}."),
        N_(
            "{who:who} had one of {cards:slashed} to show {to:who}, "
            "but passed on {passed:the} and cannot have {others:the}."
        ),
    ),
}
NUMBERS = (N_("one"), N_("two"), N_("three"), N_("four"), N_("five"), N_("six"), N_("seven"), N_("eight"),
           N_("nine"))  # fmt: skip


class Certainty(NamedTuple):
    has: bool
    reason: str | None  # None if it takes more than a sentence: no deal that fits has it otherwise


def certainties(view: SeatView, names: Mapping[str, str] | None = None) -> dict[str, dict[str, Certainty]]:
    """Card -> holder -> what is certain. A holder that may or may not have the card is left out."""
    return explain(Case(clues_of(view)).ledger, notebook_voice(view, names or {}))


def notebook_voice(view: SeatView, names: Mapping[str, str]) -> Voice:
    """It has a name for every holder of cards."""
    seats = {seat: names.get(seat) or view.edition.short(seat) for seat in view.table.seats}
    return Voice(view, seats | {DUMMY: _("the dummy"), ENVELOPE: _("the envelope"), FACE_UP: _("the table")})


def explain(ledger: Ledger, voice: Voice) -> dict[str, dict[str, Certainty]]:
    cards = tuple(voice.edition.cards)
    found: dict[str, dict[str, Certainty]] = {card: {} for card in cards}
    elsewhere: dict[int, Certainty] = {}
    held = {FACE_UP: _(PLAIN["open"])}
    for finding in ledger.findings:
        holder = finding.holder
        if finding.rule == "elsewhere":
            for bit in each(finding.cards):
                found[cards[bit.bit_length() - 1]][holder] = elsewhere[bit]
            continue
        certainty = Certainty(finding.has, reason_for(finding, ledger, voice))
        for bit in each(finding.cards):
            found[cards[bit.bit_length() - 1]][holder] = certainty
        if finding.has:
            if holder not in held:
                held[holder] = voice.about(
                    holder, N_("You have it."), N_("{who:who} has it."), N_("{who:who} have it.")
                )
            elsewhere |= dict.fromkeys(each(finding.cards), Certainty(False, held[holder]))
    return found


def placed(voice: Voice, card: str, holder: str) -> str:
    if holder == ENVELOPE:
        return voice.fill(_("The envelope holds {card:the}."), card=card)
    return voice.about(
        holder, N_("You have {card:the}."), N_("{who:who} has {card:the}."), N_("{who:who} have {card:the}."), card=card
    )


def reason_for(finding: Finding, ledger: Ledger, voice: Voice) -> str | None:
    holder, edition = finding.holder, voice.edition
    match finding.rule:
        case "passed":
            return voice.about(holder, N_("You passed on it."), N_("{who:who} passed on it."))
        case "nobody_else" if holder == ENVELOPE:
            return _("It can be in nobody's hand.")
        case "full" | "needs_all" | "spoken_for":
            size = ledger.clues.sizes[holder]
            number = _(NUMBERS[size - 1]) if 0 < size <= len(NUMBERS) else size
            cards = ngettext("{count} card", "{count} cards", size).format(count=number)
            return voice.about(holder, *BY_SIZE[finding.rule], cards=cards)
        case "last_of_group" if finding.group:
            return _last_of_group(finding.group, finding.cards, ledger, voice)
        case "last_of_kind":
            return _(LAST_OF_KIND[edition.kinds[unpack(edition, finding.cards)[0]]])
        case "kind_settled":
            deck = next(deck for deck in decks_of(edition) if deck & finding.cards)
            return placed(voice, unpack(edition, deck & ledger.has[ENVELOPE])[0], ENVELOPE)
    return voice.fill(_(PLAIN[finding.rule]), who=holder) if finding.rule in PLAIN else None


def _last_of_group(group: Group, card: int, ledger: Ledger, voice: Voice) -> str:
    edition, holder, others = voice.edition, group.holder, group.cards ^ card
    passed = others & sum(f.cards for f in ledger.clues.findings if f.holder == holder and f.rule == "passed")
    return voice.about(
        holder,
        *LAST_OF_GROUP[bool(passed), others != passed],
        cards=unpack(edition, group.cards),
        to=group.asker,
        passed=unpack(edition, passed),
        others=unpack(edition, others ^ passed),
    )
