"""A sheet as plain text."""

from collections.abc import Iterator
from textwrap import wrap

from games.display.grid import Grid
from games.mailmarks import MARKER, REFERENCE_LABEL
from games.outbound.blocks import Aside, Block, Cards, Loud, Offer, Passage, Said, Sample, Sheet, WebLink
from games.outbound.harmless import Guard, quoted

WIDTH = 66  # narrower than any mail program's own wrapping
NARROWEST = 40
PRIVATE = "What follows is for your eyes only, so do not forward it."


def render_text(sheet: Sheet, reply_key: str, guard: Guard) -> str:
    # An inbox shows the first lines beside the subject, so those that hold no secret come first.
    top = [sheet.headline, sheet.whose, PRIVATE * sheet.private]
    paragraphs = [[MARKER, *(line for text in top if text for line in _folded(text, guard))]]
    for section in sheet.sections:
        if lines := [line for block in section.blocks for line in _lines(block, guard)]:
            paragraphs.append([f"== {section.title} ==", *lines] if section.title else lines)
    footer = (line for text in sheet.footer for line in _folded(text, guard))
    paragraphs.append([*footer, f"{REFERENCE_LABEL} {reply_key}"])
    return "\n\n".join(map("\n".join, paragraphs)) + "\n"


def _lines(block: Block, guard: Guard) -> Iterator[str]:
    match block:
        case str():
            yield from _folded(block, guard)
        case Aside():
            yield from _folded(block.text, guard)
        case Loud():
            yield from _folded(f"** {block.text} **", guard)
        case Passage():
            yield from (line for text in block.lines for line in _folded(text, guard))
        case Grid():
            yield from (line for text in block.in_words for line in _folded(text, guard))
        case Cards():
            yield from _folded(f"{block.label}: {' / '.join(block.names)}", guard)
        # These are never folded, so that no part of them is ever without its label.
        case Sample():
            yield f"{block.label}: {block.orders}"
        case Offer():
            yield f"{block.what}, reply: {block.orders}"
        case Said():
            yield f"{block.label}: {quoted(block.words)}"
        case WebLink():
            yield f"{block.label}: {block.url}"


def _folded(text: str, guard: Guard) -> list[str]:
    """Lines of which none is orders by itself. A line that cannot be folded so stays whole."""
    if len(text) <= WIDTH:
        return [text]
    first, *others = text.split(" / ")
    if others and max(map(len, (first, *others))) <= WIDTH - 4:
        lines = [first]
        for item in others:
            if len(lines[-1]) + len(item) + 3 > WIDTH:
                lines.append(" ")
            lines[-1] += f" / {item}"
        return lines
    for width in range(WIDTH, NARROWEST, -4):
        lines = wrap(text, width, break_long_words=False, break_on_hyphens=False)
        stranded = " " not in lines[-1] and len(lines[-1]) < 8
        if not stranded and not any(map(guard.is_orders, lines)):
            return lines
    return [text]
