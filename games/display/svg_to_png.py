"""Drawings as pixels, for mail."""

import re
from html import escape
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from games.display.board_art import DEFAULTS, SERIF
from games.display.board_plan import Box

if TYPE_CHECKING:
    from PIL.Image import Image

STATIC_URL, STATIC = "/static/", Path(__file__).parents[1] / "static"
# Patterns, furniture and soft edges would make every mail larger.
PLAIN = ".grain, .furniture, .start { display: none } .wall, .tile, .tread { shape-rendering: crispEdges }"


def render(drawing: str, box: Box, zoom: float) -> "Image":
    import resvg_py
    from PIL import Image, ImageFont

    # Pillow carries a Latin font, so the machine needs none. It has no bold, which an outline makes up for.
    font = ImageFont.load_default(10)
    assert isinstance(font, ImageFont.FreeTypeFont)
    drawing = re.sub(r'(<text [^>]*?)fill="(#\w+)"', r'\1fill="\2" stroke="\2" stroke-width=".04em"', drawing)
    drawing = drawing.replace(SERIF, "serif").replace(f'href="{STATIC_URL}', f'href="{escape(str(STATIC))}/')
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(map(str, box))}" font-family="serif" {DEFAULTS} '
        f'width="{round(box.width * zoom)}" height="{round(box.height * zoom)}">{drawing}</svg>'
    )
    with TemporaryDirectory() as folder:
        file = Path(folder, "font.ttf")
        file.write_bytes(font.font_bytes)
        png = resvg_py.svg_to_bytes(
            svg_string=svg,
            style_sheet=PLAIN,
            font_files=[str(file)],
            serif_family=font.getname()[0],
            skip_system_fonts=svg.isascii(),
        )
    return Image.open(BytesIO(png)).convert("RGBA")


def palette_png(picture: "Image", colours: int) -> bytes:
    from PIL import Image

    file = BytesIO()
    picture.quantize(colours, Image.Quantize.FASTOCTREE).save(file, "PNG", optimize=True)
    return file.getvalue()
