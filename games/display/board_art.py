"""The paints and small drawings that both pictures of the board are made of."""

import tomllib
from functools import cache
from html import escape
from pathlib import Path

import msgspec

from games.display.board_plan import Box, ems

INK, PAPER, BRASS, REACH = "#2b1f2e", "#fffaf0", "#d9b25f", "#007f86"
SERIF = "Georgia,'Noto Serif',serif"
SANS = "system-ui,sans-serif"
DEFAULTS = 'text-anchor="middle" font-weight="700" stroke-linecap="round" stroke-linejoin="round" fill-rule="evenodd"'

KEY = '<path d="M-3 0a3.5 3.5 0 1 0-7 0 3.5 3.5 0 1 0 7 0H10v4M6 0v3" fill="none" stroke="#ffd65c" stroke-width="2.2"/>'
CROSS = (
    f'<circle cx="7" cy="-7" r="4.6" fill="{INK}" stroke="{PAPER}" stroke-width=".7"/>'
    f'<path d="M5-9l4 4M9-9L5-5" stroke="{PAPER}" stroke-width="1.4"/>'
)
RING = (
    f'<path d="M-6-19H6l-6 8z" fill="#ffd65c" stroke="{INK}" stroke-width="1.4"/>'
    f'<circle r="12.3" fill="#ffd65c" stroke="{INK}" stroke-width="1.2"/>'
)
PADLOCK = (
    f'<circle r="9" fill="#a81e2d" stroke="{PAPER}"/><path d="M-4.5-1h9v6.5h-9z" fill="{PAPER}"/>'
    f'<path d="M-2.5-1v-2a2.5 2.5 0 0 1 5 0v2" fill="none" stroke="{PAPER}" stroke-width="1.6"/>'
)


class Floor(msgspec.Struct, frozen=True):
    tiles: str = ""
    lines: str = ""


class Decor(msgspec.Struct, frozen=True):
    floor: str
    colour: str
    shade: str
    ink: str
    night: str
    body: str
    detail: str


class Drawings(msgspec.Struct, frozen=True):
    floors: dict[str, Floor]
    rooms: dict[str, Decor]
    weapons: dict[str, str]


@cache
def drawings() -> Drawings:
    return msgspec.convert(tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")), Drawings)


def placed(art: str, x: float, y: float, scale: float = 1) -> str:
    scaled = f" scale({scale:.3g})" if scale != 1 else ""
    return f'<g transform="translate({x:.4g} {y:.4g}){scaled}">{art}</g>'


def fitted(text: str, box: Box, size: float, attributes: str) -> str:
    """A line of text in the middle of a box, made smaller and then narrower until it fits."""
    width = ems(text) or 1
    size = min(size, box.height * 0.9, box.width / width * 1.1)
    x, y = box.centre
    # Fonts differ in width, so a tight fit is given its length outright.
    tight = width * size > 0.8 * box.width
    length = f' textLength="{min(box.width, width * size):.0f}" lengthAdjust="spacingAndGlyphs"' if tight else ""
    return (
        f'<text x="{x:.4g}" y="{y + size * 0.35:.4g}" font-size="{size:.3g}"{length} {attributes}>{escape(text)}</text>'
    )


def lettering_on(colour: str) -> str:
    """Black or white, whichever stands out more."""
    red, green, blue = ((part / 255) ** 2.2 for part in bytes.fromhex(colour[1:]))
    return "#000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.19 else "#fff"


def weapon(card: str) -> str:
    """A weapon on a square plaque, 20 units across, so that it is never taken for a token."""
    known = drawings().weapons
    plaque = f'<rect x="-9" y="-9" width="18" height="18" rx="3" fill="{PAPER}" stroke="#6d5a4a" stroke-width=".7"/>'
    return f'{plaque}<g transform="scale(.82)">{known.get(card, known["other"])}</g>'
