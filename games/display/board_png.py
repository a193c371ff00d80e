"""The board for mail. The mansion is rendered once for each edition, and each picture is pasted together from it."""

import re
from collections import Counter
from functools import lru_cache
from io import BytesIO
from math import ceil, floor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from games.display import board_art as art
from games.display.board_house import frame_of, house, passage_sign
from games.display.board_marks import Mark, in_reach, pieces, reach_mark
from games.display.board_plan import CELL, Box
from games.display.board_svg import DEFAULTS
from games.rules.cards import Edition
from games.rules.view import SeatView

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTH = 610
PLAIN_FLOORS = ".grain { display: none }"  # their patterns would make every mail larger


def board_png(view: SeatView) -> bytes:
    """A palette PNG, about 600 pixels wide. Its own dark frame sets it off from any background."""
    edition, sign, file = view.edition, passage_sign(), BytesIO()
    picture = _background(edition, sign).copy()
    for mark in (*(reach_mark(edition, place) for place in in_reach(view)), *pieces(view)):
        picture.paste(*_patch(edition, sign, mark))
    picture.save(file, "PNG")
    return file.getvalue()


def zoom_of(edition: Edition) -> float:
    """Pixels to the unit. A square is a whole number of them, so that rows repeat and compress well."""
    return min(80, max(24, round(WIDTH * CELL / frame_of(edition).width))) / CELL


@lru_cache(maxsize=8)
def _background(edition: Edition, sign: str) -> "Image":
    """The mansion, in a palette that also has the colours of everything that may be put on it."""
    from PIL import Image

    samples = [
        *(art.token(colour, "", mine=True) for colour in edition.colours.values()),
        *map(art.weapon, edition.weapons),
        art.PADLOCK,
        reach_mark(edition, edition.starts[edition.suspects[0]]).art,
    ]
    sheet = "".join(art.placed(sample, at * CELL + 10, 10) for at, sample in enumerate(samples))
    mansion = _render(house(edition, sign), frame_of(edition), zoom_of(edition)).convert("RGB")
    small_things = _render(sheet, Box(0, 0, len(samples) * CELL, CELL), 2).convert("RGB")
    colours = [*_palette(mansion, flat=32, blended=12), *_palette(small_things, flat=len(samples), blended=16)]
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours)
    return mansion.quantize(palette=palette, dither=Image.Dither.NONE)


def _palette(image: "Image", flat: int, blended: int) -> list[int]:
    """The commonest colours exactly, so that no two floors merge, and a few more for the edges between them."""
    from PIL import Image

    pixels = image.tobytes()
    counts = Counter(zip(pixels[0::21], pixels[1::21], pixels[2::21], strict=True))  # every seventh pixel
    spread = image.quantize(blended, Image.Quantize.MAXCOVERAGE).getpalette() or []
    return [part for colour, _ in counts.most_common(flat) for part in colour] + spread[: 3 * blended]


@lru_cache(maxsize=4096)
def _patch(edition: Edition, sign: str, mark: Mark) -> tuple["Image", tuple[int, int], "Image"]:
    """A mark blended into its spot of the background, so that its edges are smooth: the pixels, where, and which."""
    from PIL import Image

    background, frame, zoom = _background(edition, sign), frame_of(edition), zoom_of(edition)
    sprite, (left, top) = _sprite(mark.art, mark.box, mark.scale * zoom)
    left, top = left + round((mark.x - frame.left) * zoom), top + round((mark.y - frame.top) * zoom)
    spot = background.crop((left, top, left + sprite.width, top + sprite.height)).convert("RGB")
    spot.paste(sprite, mask=sprite)
    mask = sprite.getchannel("A").point([0] * 24 + [255] * 232, "1")
    return spot.quantize(palette=background, dither=Image.Dither.NONE), (left, top), mask


@lru_cache(maxsize=1024)
def _sprite(drawing: str, box: Box, zoom: float) -> tuple["Image", tuple[int, int]]:
    """A drawing, and where its top left corner is from its origin, in pixels."""
    left, top = floor(box.left * zoom), floor(box.top * zoom)
    whole = Box(left / zoom, top / zoom, ceil(box.width * zoom + 1) / zoom, ceil(box.height * zoom + 1) / zoom)
    return _render(drawing, whole, zoom), (left, top)


def _render(drawing: str, box: Box, zoom: float) -> "Image":
    import resvg_py
    from PIL import Image, ImageFont

    # Pillow carries a Latin font, so the machine needs none. It has no bold, which an outline makes up for.
    font = ImageFont.load_default(10)
    assert isinstance(font, ImageFont.FreeTypeFont)
    family = font.getname()[0]
    drawing = re.sub(r'(<text [^>]*?)fill="(#\w+)"', r'\1fill="\2" stroke="\2" stroke-width=".6"', drawing)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(map(str, box))}" font-family="serif" {DEFAULTS} '
        f'width="{round(box.width * zoom)}" height="{round(box.height * zoom)}">'
        f"{drawing.replace(art.SERIF, 'serif')}</svg>"
    )
    with TemporaryDirectory() as folder:
        file = Path(folder, "font.ttf")
        file.write_bytes(font.font_bytes)
        png = resvg_py.svg_to_bytes(
            svg_string=svg,
            style_sheet=PLAIN_FLOORS,
            font_files=[str(file)],
            serif_family=family,
            skip_system_fonts=svg.isascii(),
        )
    return Image.open(BytesIO(png)).convert("RGBA")
