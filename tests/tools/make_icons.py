"""Draw the installed app's icons from the site's own: python -m tests.tools.make_icons"""

import re
from io import BytesIO
from pathlib import Path

import resvg_py
from PIL import Image

from games.display.svg_to_png import palette_png

STATIC = Path(__file__).parents[2] / "games/static/games"
# A status bar shows only an outline.
BADGE = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32" fill="none" stroke="#fff" stroke-width="2.5">'
    '<rect x="3" y="7" width="26" height="19" rx="2"/><path d="M4 8l12 10L28 8"/>'
    '<circle cx="16" cy="17" r="4" fill="#fff"/></svg>'
)


def draw(svg, size, name):
    png = resvg_py.svg_to_bytes(svg_string=svg, width=size, height=size)
    (STATIC / "app" / name).write_bytes(palette_png(Image.open(BytesIO(png)).convert("RGBA"), 64))


if __name__ == "__main__":
    # A phone cuts its own shape out of it, so the ground reaches every edge and the envelope none.
    icon = (STATIC / "icon.svg").read_text().replace('viewBox="0 0 32 32"', 'viewBox="-5 -4.5 42 42"')
    icon = re.sub(r'<rect width="32" height="32" rx="7"', '<rect x="-9" y="-9" width="50" height="50"', icon)
    for size in (192, 512):
        draw(icon, size, f"icon-{size}.png")
    draw(BADGE, 96, "badge.png")
