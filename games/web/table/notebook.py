"""The notebook's grid, in which each cell that is not known is a button that pencils the next mark."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.deduction import ENVELOPE, Notebook, Row
from games.deduction.notebooks import percent
from games.display.grid import Marks, grid
from games.rules.view import SeatView

NEXT_MARK = {"": "no", "no": "yes", "yes": "maybe", "maybe": ""}
PENCIL = {"": "", "no": "×", "yes": "✓", "maybe": "?"}


class NotebookLine(NamedTuple):
    name: str
    state: str  # "cleared", "guilty" or "open"
    cells: SafeString
    chance: str


@dataclass(frozen=True)
class NotebookPage:
    heads: list[tuple[str, str, str]]  # the holder, and its name short and in full
    decks: dict[str, list[NotebookLine]]
    lines: tuple[str, ...]
    reasons: tuple[str, ...]
    numbered: bool
    odds: bool


def notebook_page(view: SeatView, book: Notebook, names: Mapping[str, str], marks: Marks) -> NotebookPage:
    called = {**names, view.me: _("you"), ENVELOPE: _("the envelope")}
    decks: dict[str, list[NotebookLine]] = {}
    for row in book.rows:
        name, pencilled = view.edition.short(row.card), marks.get(row.card, {})
        cells = "".join(_cell(row, h, f"{name}, {called[h]}", pencilled.get(h, "")) for h in book.holders)
        state = "guilty" if row.holder == ENVELOPE else "cleared" if row.holder else "open"
        chance = percent(row.chance) if row.chance else ""
        decks.setdefault(row.kind, []).append(NotebookLine(name, state, SafeString(cells), chance))
    heads = [(h, short, called[h]) for h, short in zip(book.holders, grid(view, book, names, {}).heads, strict=True)]
    deduced = book.level == "deduce"
    return NotebookPage(heads, decks, book.lines, book.ruled_out, numbered=bool(book.groups), odds=deduced)


def _cell(row: Row, holder: str, label: str, mark: str) -> str:
    """Not in the template: a large table has hundreds, and they are most of the page's time and weight."""
    cell = row.cells[holder]
    if cell.mark == "has":
        return '<td class="has">✓</td>'
    if cell.mark == "has_not" or row.holder:
        return "<td>×</td>"
    groups = " ".join(map(str, cell.groups))
    label = _("{cell}, group {groups}").format(cell=label, groups=groups) if groups else label
    spoken = {"yes": _("yes"), "no": _("no"), "maybe": _("maybe")} if mark else {}
    return format_html(
        '<td><button name="mark" value="{}" aria-label="{}">{}{}</button></td>',
        f"{row.card} {holder} {NEXT_MARK[mark]}".strip(),
        f"{label}: {spoken[mark]}" if mark else label,
        PENCIL[mark],
        format_html("<small>{}</small>", groups) if groups else "",
    )
