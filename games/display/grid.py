"""The notebook as it is shown: a grid of signs with the player's pencil marks laid over it, and the same in lines."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from games.deduction import ENVELOPE, Cell, Notebook
from games.rules.cards import DUMMY, Kind
from games.rules.view import SeatView
from games.rules.voice import Voice
from games.words import N_, pgettext
from games.words import gettext as _

Marks = Mapping[str, Mapping[str, str]]  # card -> holder -> yes, no or maybe

DECKS = {"suspect": N_("Suspects"), "weapon": N_("Weapons"), "room": N_("Rooms")}
LEFT = {
    "suspect": N_("Suspects left: {cards}"),
    "weapon": N_("Weapons left: {cards}"),
    "room": N_("Rooms left: {cards}"),
}
PENCILLED = {"yes": N_("{card} (yes)"), "no": N_("{card} (no)"), "maybe": N_("{card} (maybe)")}
KNOWN = ("has", "has_not")
PENCIL = {"yes": "(✓)", "no": "(×)", "maybe": "(?)"}


class GridLine(NamedTuple):
    name: str
    state: str  # "cleared", "guilty" or "open"
    signs: tuple[str, ...]


@dataclass(frozen=True)
class Grid:
    heads: tuple[str, ...]
    decks: tuple[tuple[str, tuple[GridLine, ...]], ...]
    legend: str
    in_words: tuple[str, ...]  # the notebook's lines that the grid makes needless


def deck_title(kind: Kind) -> str:
    return _(DECKS[kind])


def open_marks(book: Notebook, marks: Marks) -> Marks:
    """A pencil mark is rubbed out once the notebook knows better."""
    kept = {
        row.card: {h: mark for h, mark in marks[row.card].items() if h in row.cells and row.cells[h].mark not in KNOWN}
        for row in book.rows
        if row.card in marks and not row.holder
    }
    return {card: row for card, row in kept.items() if row}


def grid(view: SeatView, book: Notebook, names: Mapping[str, str], marks: Marks) -> Grid:
    holders = book.holders
    groups: dict[tuple[str, str], list[str]] = {}
    for group in book.groups:
        for card in group.cards:
            groups.setdefault((card, group.holder), []).append(str(group.number))
    decks: dict[str, list[GridLine]] = {}
    for row in book.rows:
        pencilled = marks.get(row.card, {})
        signs = tuple(
            _sign(row.cells[h], bool(row.holder), groups.get((row.card, h), []), pencilled.get(h, "")) for h in holders
        )
        state = "guilty" if row.holder == ENVELOPE else "cleared" if row.holder else "open"
        decks.setdefault(deck_title(row.kind), []).append(GridLine(view.edition.short(row.card), state, signs))
    signs = (
        _("✓ has it, × does not, Env for the envelope"),
        *[_("a number for at least one of the cards with that number")] * bool(book.groups),
        *[_("brackets for your pencil marks")] * any(marks.values()),
    )
    legend = _("Signs: {signs}").format(signs=", ".join(signs))
    heads = _heads(view, names, holders)
    return Grid(heads, tuple((title, tuple(lines)) for title, lines in decks.items()), legend, book.in_grid)


def _sign(cell: Cell, placed: bool, groups: list[str], pencilled: str) -> str:
    """A card that is known to be held keeps its numbers, or the rest of its group would seem to hold another."""
    signs = ["" if placed else "×"] if cell.mark == "has_not" else ["✓" * (cell.mark == "has"), *groups]
    return " ".join(filter(None, (*signs, PENCIL.get(pencilled))))


def _heads(view: SeatView, names: Mapping[str, str], holders: tuple[str, ...]) -> tuple[str, ...]:
    """Three letters each, so that the grid fits a phone. Names that would then be alike give way to the suspects'."""
    ours = {
        ENVELOPE: pgettext("three letters", "Env"),
        DUMMY: pgettext("three letters", "Dum"),
        view.seat: pgettext("three letters", "You"),
    }
    suspects = {h: ours.get(h) or view.edition.short(h)[:3] for h in holders}
    own = {
        h: name.strip('"')[:3] for h, name in names.items() if h in view.table.seats and name != view.edition.name(h)
    }
    heads = [ours.get(holder) or own.get(holder, suspects[holder]) for holder in holders]
    return tuple(heads if len(set(heads)) == len(heads) else suspects.values())


def left_lines(view: SeatView, book: Notebook) -> Iterator[str]:
    for kind, cards in book.left.items():
        yield _(LEFT[kind]).format(cards=" / ".join(map(view.edition.short, cards)))


def pencil_lines(view: SeatView, names: Mapping[str, str], marks: Marks) -> Iterator[str]:
    voice = Voice(view, {**names, ENVELOPE: _("the envelope")})
    for holder in (*view.table.hand_sizes, ENVELOPE):
        made = [_(PENCILLED[m[holder]]).format(card=voice.as_short(c)) for c, m in marks.items() if m.get(holder)]
        if made:
            yield voice.fill(_("Pencilled for {who:who}: {marks}"), who=holder, marks=" / ".join(made))
