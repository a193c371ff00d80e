"""The board for mail. The mansion is rendered once for an edition and a language, and pictures are pasted from it."""

from functools import lru_cache
from io import BytesIO
from math import ceil, floor
from typing import TYPE_CHECKING, cast

from games.display import board_art as art
from games.display.board_house import frame_of, house
from games.display.board_marks import BoardMark, in_reach, pieces, reach_mark
from games.display.board_plan import CELL, Box
from games.display.portraits import token
from games.display.svg_to_png import render
from games.rules.cards import Edition
from games.rules.view import SeatView
from games.words.i18n import cached_by_language

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTH = 510
FLAT_COLOURS, DETAIL_COLOURS = 12, 20  # beside one for each room and suspect
STEEL = "#7f8794"  # of the weapons


def board_png(view: SeatView) -> bytes:
    """A palette PNG, about 500 pixels wide. Its own dark frame sets it off from any background."""
    edition, file = view.edition, BytesIO()
    picture = _background(edition).copy()
    for mark in (*(reach_mark(edition, place) for place in in_reach(view)), *pieces(view)):
        picture.paste(*_patch(edition, mark))
    picture.save(file, "PNG")
    return file.getvalue()


def zoom_of(edition: Edition) -> float:
    """Pixels to the unit. A square is a whole number of them, so that rows repeat and compress well."""
    return min(80, max(20, round(WIDTH * CELL / frame_of(edition).width))) / CELL


@cached_by_language(8)
def _background(edition: Edition) -> "Image":
    """The mansion, in a palette that also has the colours of everything that may be put on it."""
    from PIL import Image

    samples = [
        *(token(edition, suspect, mine=True) for suspect in edition.suspects),
        *map(art.weapon, edition.weapons),
        art.PADLOCK,
        reach_mark(edition, edition.starts[edition.suspects[0]]).art,
    ]
    sheet = "".join(art.placed(sample, at * CELL + 10, 10) for at, sample in enumerate(samples))
    mansion = render(house(edition), frame_of(edition), zoom_of(edition)).convert("RGB")
    small_things = render(sheet, Box(0, 0, len(samples) * CELL, CELL), 2).convert("RGB")
    # Few colours for the mansion, since the soft edges of its lettering are most of the file.
    floors = _commonest(mansion, len(edition.rooms) + FLAT_COLOURS)
    palette = Image.new("P", (1, 1))
    palette.putpalette(floors)
    background = mansion.quantize(palette=palette, dither=Image.Dither.NONE)
    exact = bytes.fromhex("".join(colour[1:] for colour in (*edition.colours.values(), art.REACH, STEEL)))
    details = small_things.quantize(DETAIL_COLOURS, Image.Quantize.MAXCOVERAGE).getpalette() or []
    background.putpalette([*floors, *exact, *details])
    return background


def _commonest(image: "Image", count: int) -> list[int]:
    """Exactly, so that no two floors merge."""
    colours = sorted(image.getcolors(image.width * image.height) or (), reverse=True)
    return [part for _, colour in colours[:count] for part in cast(tuple[int, ...], colour)]


@cached_by_language(1536)
def _patch(edition: Edition, mark: BoardMark) -> tuple["Image", tuple[int, int], "Image"]:
    """A mark blended into its spot of the background, so that its edges are smooth: the pixels, where, and which."""
    from PIL import Image

    background, frame, zoom = _background(edition), frame_of(edition), zoom_of(edition)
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
    return render(drawing, whole, zoom), (left, top)
