"""The board for a web page. It carries its light theme itself; static/games/board.css adds the rest."""

from collections.abc import Mapping
from functools import lru_cache
from html import escape

from games.display.board_art import DEFAULTS, SANS, placed
from games.display.board_house import frame_of, house
from games.display.board_marks import BoardMark, in_reach, pieces, reach_mark
from games.display.board_plan import CELL, box_of, outline
from games.rules.board import CORRIDOR
from games.rules.cards import Edition
from games.rules.view import SeatView
from games.words import gettext as _
from games.words import pgettext


def board_svg(view: SeatView, links: Mapping[str, str] | None = None, routes: str = "") -> str:
    """Inline SVG. Each room, and each square in reach, has `data-place`; those in `links` are links."""
    edition, reach, links = view.edition, in_reach(view), links or {}
    squares = [place for place in reach if place in edition.board.squares]
    places = "".join(_place(view, p, p in reach, links.get(p)) for p in (*edition.rooms, *squares))
    standing = "".join(_piece(view, mark) for mark in pieces(view))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="board" viewBox="{" ".join(map(str, frame_of(edition)))}" '
        f'role="{"group" if links else "img"}" aria-label="{escape(_("The board"))}" font-family="{SANS}" {DEFAULTS}>'
        f'<g aria-hidden="true">{house(edition)}{_lights(edition, reach)}</g>'
        f'<g fill-opacity="0">{places}</g>'
        f'<g aria-hidden="true" pointer-events="none">{routes}{standing}</g></svg>'
    )


def _lights(edition: Edition, reach: tuple[str, ...]) -> str:
    """Two dice can reach a hundred squares, so the plain ones share one pattern."""
    plain = [place for place in reach if edition.board.cells.get(place) == CORRIDOR]
    lights = "".join(reach_mark(edition, place).svg for place in reach if place not in plain)
    if not plain:
        return lights
    dots = "".join("M{:g} {:g}h0".format(*box_of([square]).centre) for square in plain)
    tile = placed(reach_mark(edition, plain[0]).art, CELL / 2, CELL / 2)
    return (
        f'<pattern id="board-reach" width="{CELL}" height="{CELL}" patternUnits="userSpaceOnUse">{tile}</pattern>'
        f'<path d="{dots}" stroke="url(#board-reach)" stroke-width="{CELL}" stroke-linecap="square"/>{lights}'
    )


def _place(view: SeatView, place: str, reachable: bool, link: str | None) -> str:
    """What a finger hits: the whole floor or square, invisible until the style sheet lights it."""
    edition = view.edition
    kind, label = "square", place
    if edition.board.is_room(place):
        kind = "room"
        states = {pgettext("a room", "locked"): place in view.table.locked, pgettext("a room", "in reach"): reachable}
        label = ", ".join((edition.name(place), *filter(states.get, states)))
    target = f'<path class="{kind}{" reach" * reachable}" data-place="{escape(place)}" d="{_shape(edition, place)}"/>'
    return target if link is None else f'<a href="{escape(link)}" aria-label="{escape(label)}">{target}</a>'


@lru_cache(maxsize=2048)
def _shape(edition: Edition, place: str) -> str:
    if edition.board.is_room(place):
        return outline(edition.board.floors[place])
    left, top = box_of([place])[:2]
    return f"M{left} {top}h{CELL}v{CELL}h-{CELL}z"


def _piece(view: SeatView, mark: BoardMark) -> str:
    if not mark.card:
        return mark.svg
    kind = "weapon" if mark.card in view.table.weapons else "token mine" if mark.card == view.seat else "token"
    return f'<g class="board-{kind}" data-piece="{escape(mark.card)}">{mark.svg}</g>'
