"""What is certain about every card, and why."""

from collections.abc import Mapping
from typing import NamedTuple

from games.deduction.clues import ENVELOPE, FACE_UP, Finding, Group, clues_of, decks_of, each, unpack
from games.deduction.ledger import Ledger
from games.deduction.solver import Case
from games.deduction.wording import Wording, number
from games.rules.view import SeatView

PLAIN = {
    "own": "It is in your hand.",
    "not_own": "It is not in your hand.",
    "open": "It lies face up.",
    "not_open": "It does not lie face up.",
    "peeked": "You looked in the envelope.",
    "wrong_accusation": "The other two cards of a wrong accusation are in the envelope, so this one is not.",
}


class Certainty(NamedTuple):
    has: bool
    reason: str | None  # None if it takes more than a sentence: no deal that fits has it otherwise


def certainties(view: SeatView, names: Mapping[str, str] | None = None) -> dict[str, dict[str, Certainty]]:
    """Card -> holder -> what is certain. A holder that may or may not have the card is left out."""
    return explain(Case(clues_of(view)).ledger, Wording(view, names or {}))


def explain(ledger: Ledger, words: Wording) -> dict[str, dict[str, Certainty]]:
    cards = tuple(words.edition.cards)
    found: dict[str, dict[str, Certainty]] = {card: {} for card in cards}
    elsewhere: dict[int, Certainty] = {}
    for finding in ledger.findings:
        holder = finding.holder
        if finding.rule == "elsewhere":
            for bit in each(finding.cards):
                found[cards[bit.bit_length() - 1]][holder] = elsewhere[bit]
            continue
        certainty = Certainty(finding.has, reason_for(finding, ledger, words))
        for bit in each(finding.cards):
            found[cards[bit.bit_length() - 1]][holder] = certainty
        if finding.has:
            where = PLAIN["open"] if holder == FACE_UP else f"{words.has(holder)} it."
            elsewhere |= dict.fromkeys(each(finding.cards), Certainty(False, where))
    return found


def reason_for(finding: Finding, ledger: Ledger, words: Wording) -> str | None:
    holder = finding.holder
    size = ledger.clues.sizes[holder]
    cards = f"{number(size)} card{'s' * (size != 1)}"
    match finding.rule:
        case "seen":
            return f"{words.subject(holder)} showed it to you."
        case "passed":
            return f"{words.subject(holder)} passed on it."
        case "nobody_else" if holder == ENVELOPE:
            return "It can be in nobody's hand."
        case "nobody_else":
            return "It is not in the envelope, and nobody else can have it."
        case "full":
            return f"{words.has(holder)} {cards}, and no room for another."
        case "needs_all":
            return f"{words.has(holder)} {cards}, and every other is ruled out."
        case "spoken_for":
            return f"{words.has(holder)} {cards}, all needed to explain what is known and what was shown."
        case "last_of_group" if finding.group:
            return _last_of_group(finding.group, finding.cards, ledger, words)
        case "last_of_kind":
            return f"Every other {words.edition.kinds[unpack(words.edition, finding.cards)[0]]} is ruled out."
        case "kind_settled":
            deck = next(deck for deck in decks_of(words.edition) if deck & finding.cards)
            return f"{words.placed(unpack(words.edition, deck & ledger.has[ENVELOPE])[0], ENVELOPE)}."
    return PLAIN.get(finding.rule)


def _last_of_group(group: Group, card: int, ledger: Ledger, words: Wording) -> str:
    edition, holder, others = words.edition, group.holder, group.cards ^ card
    passed = others & sum(f.cards for f in ledger.clues.findings if f.holder == holder and f.rule == "passed")
    parts = [f"passed on {words.cards(unpack(edition, passed))}"] if passed else []
    if others != passed:
        parts.append(f"cannot have {words.cards(unpack(edition, others ^ passed), 'or')}")
    shown = f"{words.subject(holder)} had one of {words.slashed(unpack(edition, group.cards))}"
    return f"{shown} to show {words.who(group.asker)}, but {' and '.join(parts)}."
