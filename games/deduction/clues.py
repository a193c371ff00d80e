"""What a view says about the deal, before any reasoning. A set of cards is an int, with one bit a card."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from games.rules import events as e
from games.rules.cards import Edition
from games.rules.view import Inquiry, SeatView

ENVELOPE, FACE_UP = "envelope", "face_up"

Rule = Literal[
    "own", "not_own", "open", "not_open", "seen", "passed", "peeked",  # read straight from the view
    "elsewhere", "nobody_else", "full", "needs_all", "last_of_group", "spoken_for",
    "kind_settled", "last_of_kind", "wrong_accusation", "counted",
]  # fmt: skip


class Group(NamedTuple):
    """The holder has at least one of these cards, having disproved the asker."""

    holder: str
    cards: int
    asker: str


class Finding(NamedTuple):
    """The holder has all of these cards, or none of them."""

    holder: str
    cards: int
    has: bool
    rule: Rule
    group: Group | None = None


@dataclass(frozen=True)
class Clues:
    edition: Edition
    sizes: Mapping[str, int]  # the seats, any dummy, the envelope, and any cards lying open
    findings: tuple[Finding, ...]
    groups: tuple[Group, ...]
    wrong: tuple[int, ...]  # accusations


@lru_cache(maxsize=32)
def bits_of(edition: Edition) -> Mapping[str, int]:
    return {card: 1 << at for at, card in enumerate(edition.cards)}


@lru_cache(maxsize=32)
def decks_of(edition: Edition) -> tuple[int, ...]:
    return tuple(pack(edition, deck) for deck in edition.decks.values())


def pack(edition: Edition, cards: Iterable[str]) -> int:
    return sum(map(bits_of(edition).__getitem__, cards))


def unpack(edition: Edition, cards: int) -> tuple[str, ...]:
    return tuple(card for card, bit in bits_of(edition).items() if cards & bit)


def each(cards: int) -> Iterator[int]:
    while cards:
        card = cards & -cards
        yield card
        cards ^= card


def public_clues(view: SeatView, before: int | None = None) -> Clues:
    """What a spectator knows; with `before`, from the suggestions and accusations ahead of that event."""
    inquiries = [inquiry for inquiry in view.inquiries if before is None or inquiry.n < before]
    return _clues(view, inquiries, [], before)


def clues_of(view: SeatView) -> Clues:
    """The end of a game adds nothing, so that a finished notebook still shows what its owner had worked out."""
    edition, private = view.edition, []
    if view.seat:
        hand = pack(edition, view.hand)
        private += [Finding(view.seat, hand, True, "own"), Finding(view.seat, ~hand, False, "not_own")]
    private += [Finding(holder, bits_of(edition)[card], True, "seen") for card, holder in view.seen.items()]
    private += [Finding(ENVELOPE, pack(edition, x.cards), True, "peeked") for x in view.events if type(x) is e.Peeked]
    return _clues(view, view.inquiries, private, None)


def _clues(view: SeatView, inquiries: Iterable[Inquiry], findings: list[Finding], before: int | None) -> Clues:
    edition, sizes = view.edition, {**view.table.hand_sizes, ENVELOPE: 3}
    if lying := pack(edition, view.table.face_up):
        sizes[FACE_UP] = lying.bit_count()
        findings += [Finding(FACE_UP, lying, True, "open"), Finding(FACE_UP, ~lying, False, "not_open")]
    passed = dict.fromkeys(view.table.hand_sizes, 0)
    groups: dict[tuple[str, int], Group] = {}
    for inquiry in inquiries:
        cards = pack(edition, inquiry.cards)
        for holder in inquiry.passed:
            passed[holder] |= cards
        if inquiry.disprover:
            groups.setdefault((inquiry.disprover, cards), Group(inquiry.disprover, cards, inquiry.seat))
    findings += [Finding(holder, cards, False, "passed") for holder, cards in passed.items() if cards]
    accusations = (x for x in view.events if type(x) is e.Accused and (before is None or x.n < before))
    wrong = tuple(pack(edition, accusation.cards) for accusation in accusations if not accusation.correct)
    return Clues(edition, sizes, tuple(findings), tuple(groups.values()), wrong)
