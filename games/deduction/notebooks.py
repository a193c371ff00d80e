"""The detective's notebook as plain data, with as much of the thinking done as the `notebook` option allows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from games.deduction.clues import ENVELOPE, FACE_UP, Clues, Group, clues_of, pack, unpack
from games.deduction.ledger import Ledger
from games.deduction.reasons import Certainty, explain, notebook_voice, placed, reason_for
from games.deduction.solver import Case
from games.rules.cards import Kind
from games.rules.view import SeatView
from games.rules.voice import Voice
from games.words import N_
from games.words import gettext as _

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
    in_grid: tuple[str, ...] = ()  # those of `lines` that a grid of the cells makes needless
    ruled_out: tuple[str, ...] = ()  # why a holder lacks cards that are not yet placed, where that took thought


UNKNOWN = Cell("unknown")
ODDS = {  # exact, and estimated
    "suspect": (N_("Suspect odds: {odds}"), N_("Suspect odds, estimated: {odds}")),
    "weapon": (N_("Weapon odds: {odds}"), N_("Weapon odds, estimated: {odds}")),
    "room": (N_("Room odds: {odds}"), N_("Room odds, estimated: {odds}")),
}


def notebook(view: SeatView, names: Mapping[str, str]) -> Notebook:
    edition, level, voice, clues = view.edition, view.options.notebook, notebook_voice(view, names), clues_of(view)
    case = Case(clues) if level == "deduce" else None
    ledger = case.ledger if case else Ledger(_own_cards(clues) if level == "blank" else clues)
    known, groups = explain(ledger, voice), _groups(view, ledger, level)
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
    in_grid = tuple(_overheard(view, book, ledger, voice))
    lines = (*_known(view, book, voice), *in_grid, *_odds(book, voice))
    return replace(book, lines=lines, in_grid=in_grid, ruled_out=tuple(_ruled_out(ledger, voice)))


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


def _known(view: SeatView, book: Notebook, voice: Voice) -> Iterator[str]:
    if view.table.face_up:
        yield voice.fill(_("Face up: {cards:slashed}"), cards=view.table.face_up)
    if book.level == "blank":
        return
    if view.seen:
        seen = (voice.fill(_("{card:short} (from {who:who})"), card=c, who=who) for c, who in view.seen.items())
        yield _("You have seen: {cards}").format(cards=" / ".join(seen))
    if view.shown:
        shown = (voice.fill(_("{card:short} (to {to:who commas})"), card=c, to=to) for c, to in view.shown.items())
        yield _("You have shown: {cards}").format(cards=" / ".join(shown))
    for row in book.rows:
        if row.holder and row.holder not in (view.seat, FACE_UP) and row.card not in view.seen:
            yield " ".join((placed(voice, row.card, row.holder), row.reason or _("No other deal fits.")))


def _overheard(view: SeatView, book: Notebook, ledger: Ledger, voice: Voice) -> Iterator[str]:
    for finding in ledger.clues.findings:
        if finding.rule == "passed" and finding.holder != view.seat:
            cards = unpack(view.edition, finding.cards)
            yield voice.fill(_("{who:who} passed on: {cards:slashed}"), who=finding.holder, cards=cards)
    one, several = (
        N_("{who:who} has at least one of: {cards:slashed}"),
        N_("{who:who} have at least one of: {cards:slashed}"),
    )
    for group in book.groups:
        yield voice.about(group.holder, several, one, several, cards=group.cards)


def _odds(book: Notebook, voice: Voice) -> Iterator[str]:
    chances = {row.card: row.chance for row in book.rows if row.chance}
    for kind, cards in book.left.items():
        if chances and len(cards) > 1:
            likeliest = sorted(cards, key=chances.__getitem__, reverse=True)
            odds = " / ".join(f"{voice.as_short(card)} {percent(chances[card])}" for card in likeliest)
            yield _(ODDS[kind][not book.exact]).format(odds=odds)


def _ruled_out(ledger: Ledger, voice: Voice) -> Iterator[str]:
    unplaced = ~sum(ledger.has.values())
    found: dict[tuple[str, str], int] = {}
    for finding in ledger.findings:
        thought = finding.rule not in ("not_own", "not_open", "passed", "elsewhere")
        if thought and not finding.has and finding.cards & unplaced:
            key = finding.holder, reason_for(finding, ledger, voice) or _("No other deal fits.")
            found[key] = found.get(key, 0) | finding.cards & unplaced
    one, several = N_("{who:who} does not have {cards:the or}."), N_("{who:who} do not have {cards:the or}.")
    for (holder, reason), cards in found.items():
        yield " ".join((voice.about(holder, several, one, several, cards=unpack(voice.edition, cards)), reason))


def percent(chance: float) -> str:
    """Never 0% or 100% for what is not certain."""
    return f"{chance if chance in (0, 1) else min(max(chance, 0.01), 0.99):.0%}"
