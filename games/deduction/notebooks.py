"""The detective's notebook as plain data, with as much of the thinking done as the `notebook` option allows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from games.deduction.clues import ENVELOPE, FACE_UP, Clues, Group, clues_of, pack, unpack
from games.deduction.ledger import Ledger
from games.deduction.reasons import Certainty, explain
from games.deduction.solver import Case
from games.deduction.wording import Wording
from games.rules.cards import Kind
from games.rules.view import SeatView

Level = Literal["blank", "facts", "deduce"]


class Cell(NamedTuple):
    mark: Literal["has", "has_not", "one_of", "unknown"]
    groups: tuple[int, ...] = ()  # with "one_of": the numbers of its groups
    reason: str | None = None


class OneOf(NamedTuple):
    """A disproof whose card was not seen: the holder has at least one of these."""

    number: int
    holder: str
    cards: tuple[str, ...]


class Row(NamedTuple):
    card: str
    kind: Kind
    cells: Mapping[str, Cell]  # one for each of the notebook's holders, in their order
    holder: str | None  # where the card is known to be; "face_up" too
    reason: str | None  # for `holder`
    shown_to: tuple[str, ...]
    chance: float | None  # of being in the envelope; only with `deduce`


@dataclass(frozen=True)
class Notebook:
    level: Level
    holders: tuple[str, ...]  # the columns: the seats in playing order, any "dummy", and "envelope"
    rows: tuple[Row, ...]  # suspects, weapons, rooms
    groups: tuple[OneOf, ...]
    left: Mapping[Kind, tuple[str, ...]]  # what could be in the envelope, as far as this level goes
    lines: tuple[str, ...]  # the grid in words, apart from the seat's own hand and `left`
    exact: bool = True  # if not, the chances are estimates


UNKNOWN = Cell("unknown")


def notebook(view: SeatView, names: Mapping[str, str]) -> Notebook:
    edition, level, words, clues = view.edition, view.options.notebook, Wording(view, names), clues_of(view)
    case = Case(clues) if level == "deduce" else None
    ledger = case.ledger if case else Ledger(_own_cards(clues) if level == "blank" else clues)
    known, groups = explain(ledger, words), _groups(view, ledger, level)
    holders = (*view.table.hand_sizes, ENVELOPE)
    numbers: dict[tuple[str, str], tuple[int, ...]] = {}
    for group in groups:
        for card in group.cards:
            numbers[card, group.holder] = (*numbers.get((card, group.holder), ()), group.number)
    drawn: dict[Certainty | None, Cell] = {None: UNKNOWN}
    drawn |= {
        c: Cell("has" if c.has else "has_not", (), c.reason) for c in {c for r in known.values() for c in r.values()}
    }
    rows = []
    for card, facts in known.items():
        cells = {holder: drawn[facts.get(holder)] for holder in holders}
        place = next((holder for holder, fact in facts.items() if fact.has), None)
        for holder in () if place else holders:
            if (card, holder) in numbers and holder not in facts:
                cells[holder] = Cell("one_of", numbers[card, holder])
        shown_to = () if level == "blank" else view.shown.get(card, ())
        chance = case.odds.chances[card].get(ENVELOPE, 0.0) if case else None
        rows.append(
            Row(card, edition.kinds[card], cells, place, facts[place].reason if place else None, shown_to, chance)
        )
    inside, may = unpack(edition, ledger.has[ENVELOPE]), unpack(edition, ledger.may(ENVELOPE))
    left = {
        kind: tuple(card for card in inside if card in deck) or tuple(card for card in may if card in deck)
        for kind, deck in edition.decks.items()
    }
    book = Notebook(level, holders, tuple(rows), groups, left, (), exact=not case or case.odds.exact)
    return replace(book, lines=tuple(_lines(view, book, ledger, words)))


def _own_cards(clues: Clues) -> Clues:
    return replace(clues, findings=tuple(f for f in clues.findings if f.rule in ("own", "not_own", "open")), groups=())


def _groups(view: SeatView, ledger: Ledger, level: Level) -> tuple[OneOf, ...]:
    """A group keeps its number from mail to mail, so that a player's notes can refer to it."""
    seen = {(i.disprover, pack(view.edition, i.cards)) for i in view.inquiries if i.card}

    def cards(group: Group) -> int:
        if level == "deduce":
            return 0 if group.cards & ledger.has[group.holder] else group.cards & ledger.open[group.holder]
        return 0 if (group.holder, group.cards) in seen else group.cards

    overheard = (group for group in ledger.clues.groups if group.holder != view.seat)
    return tuple(
        OneOf(number, group.holder, unpack(view.edition, left))
        for number, group in enumerate(overheard, 1)
        if (left := cards(group))
    )


def _lines(view: SeatView, book: Notebook, ledger: Ledger, words: Wording) -> Iterator[str]:
    edition = view.edition
    if view.table.face_up:
        yield f"Face up: {words.slashed(view.table.face_up)}"
    if book.level == "blank":
        return
    if view.seen:
        yield "You have seen: " + " / ".join(f"{edition.short(c)} (from {words.who(h)})" for c, h in view.seen.items())
    if view.shown:
        shown = (f"{edition.short(card)} (to {', '.join(map(words.who, to))})" for card, to in view.shown.items())
        yield "You have shown: " + " / ".join(shown)
    for row in book.rows:
        if row.holder and row.holder not in (view.seat, FACE_UP) and row.card not in view.seen:
            yield f"{words.placed(row.card, row.holder)}. {row.reason or 'No other deal fits.'}"
    for finding in ledger.clues.findings:
        if finding.rule == "passed" and finding.holder != view.seat:
            yield f"{words.subject(finding.holder)} passed on: {words.slashed(unpack(edition, finding.cards))}"
    for group in book.groups:
        yield f"{words.has(group.holder)} at least one of: {words.slashed(group.cards)}"
    chances = {row.card: row.chance for row in book.rows if row.chance}
    for kind, cards in book.left.items():
        if chances and len(cards) > 1:
            likeliest = sorted(cards, key=chances.__getitem__, reverse=True)
            odds = " / ".join(f"{edition.short(card)} {percent(chances[card])}" for card in likeliest)
            yield f"{kind.capitalize()} {'odds' if book.exact else 'odds, estimated'}: {odds}"


def percent(chance: float) -> str:
    """Never 0% or 100% for what is not certain."""
    return f"{chance if chance in (0, 1) else min(max(chance, 0.01), 0.99):.0%}"
