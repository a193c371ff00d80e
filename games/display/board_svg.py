"""The board for a web page. It carries its light theme itself; static/games/board.css adds the rest."""

from collections.abc import Mapping
from functools import lru_cache
from html import escape

from games.display.board_art import SANS
from games.display.board_house import frame_of, house
from games.display.board_marks import Mark, in_reach, pieces, reach_mark
from games.display.board_plan import outline
from games.rules.cards import Edition
from games.rules.view import SeatView

DEFAULTS = 'text-anchor="middle" font-weight="700" stroke-linecap="round" stroke-linejoin="round" fill-rule="evenodd"'


def board_svg(view: SeatView, links: Mapping[str, str] | None = None) -> str:
    """Inline SVG. Each room, and each square in reach, has `data-place`; those in `links` are links."""
    edition, reach, links = view.edition, in_reach(view), links or {}
    places = "".join(_place(view, p, p in reach, links.get(p)) for p in dict.fromkeys((*edition.rooms, *reach)))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="board" viewBox="{" ".join(map(str, frame_of(edition)))}" '
        f'role="{"group" if links else "img"}" aria-label="The board" font-family="{SANS}" {DEFAULTS}>'
        f'<g aria-hidden="true">{house(edition)}</g>{places}'
        f'<g aria-hidden="true" pointer-events="none">{"".join(_piece(view, mark) for mark in pieces(view))}</g></svg>'
    )


def _place(view: SeatView, place: str, reachable: bool, link: str | None) -> str:
    edition = view.edition
    is_room = edition.board.is_room(place)
    name = edition.name(place) if is_room else place
    label = escape(name + ", locked" * (place in view.table.locked) + ", in reach" * reachable)
    drawn = (
        f'<g class="{"room" if is_room else "square"}{" reach" * reachable}" data-place="{escape(place)}">'
        f"<title>{label}</title>{reach_mark(edition, place).svg if reachable else ''}{_target(edition, place)}</g>"
    )
    return drawn if link is None else f'<a href="{escape(link)}" aria-label="{label}">{drawn}</a>'


@lru_cache(maxsize=2048)
def _target(edition: Edition, place: str) -> str:
    """What a finger hits: the whole floor, invisible until the style sheet lights it."""
    return f'<path class="target" d="{outline(edition.board.floors.get(place, [place]))}" fill-opacity="0"/>'


def _piece(view: SeatView, mark: Mark) -> str:
    if not mark.card:
        return mark.svg
    kind = "weapon" if mark.card in view.table.weapons else "token mine" if mark.card == view.seat else "token"
    return f'<g class="board-{kind}" data-piece="{escape(mark.card)}">{mark.svg}</g>'
