"""A sheet as plain text, and as HTML."""

from collections.abc import Iterator
from textwrap import wrap
from urllib.parse import quote

import css_inline
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.mailmarks import MARKER, REFERENCE_LABEL, SUBJECT_PREFIX
from games.outbound.blocks import Block, Decks, Labelled, Lines, NotebookGrid, ReplyAddress, Sheet, Text, WebLink
from games.words import gettext

WIDTH = 68  # narrower than any mail program's own wrapping
BLANKS = "\u200c\xa0" * 90  # after the preview, so that an inbox does not read on into the cards
_INLINER = css_inline.CSSInliner(load_remote_stylesheets=False, minify_css=True)


def as_text(sheet: Sheet, reply_key: str) -> str:
    paragraphs = [_folded(sheet.headline)]
    for section in sheet.sections:
        title = [f"== {section.title} =="] if section.title else []
        paragraphs.append([*title, *(line for block in section.blocks for line in _lines(block))])
    footer = [
        *(_lines(sheet.page) if sheet.page else ()),
        *(line for text in sheet.small_print for line in _folded(text)),
    ]
    paragraphs.append([*footer, f"{gettext(REFERENCE_LABEL)} {reply_key}"])
    return f"{gettext(MARKER)}\n" + "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Text():
            yield from _folded(block.text)
        case Lines():
            yield from (line for text in block.lines for line in _folded(text))
        case Decks():
            yield from _folded(f"{block.label} {'; '.join(block.decks)}.")
        case NotebookGrid():
            yield from (line for text in block.grid.in_words for line in _folded(text))
        case Labelled(style="plain"):
            yield from _folded(f"{block.label} {block.text}")
        case Labelled():  # orders and people's words are never parted from their label
            yield f"{block.label} {block.text}"
        case ReplyAddress():
            yield _("{label}: {url}").format(label=block.label, url=block.address)
        case WebLink():
            yield _("{label}: {url}").format(label=block.label, url=block.url)


def _folded(text: str) -> list[str]:
    if len(text) <= WIDTH:
        return [text] if text else []
    return wrap(text, WIDTH, break_long_words=False, break_on_hyphens=False)


def as_html(sheet: Sheet, reply_key: str, reply_to: str, cid: str | None) -> str:
    """A picture's content id is its name and then `cid`. With None, no picture is attached."""
    subject = quote(SUBJECT_PREFIX + _("my reply (by mail)"), safe="")
    context = {
        "sheet": sheet,
        "marker": gettext(MARKER),
        "reference": f"{gettext(REFERENCE_LABEL)} {reply_key}",
        "mailto": f"mailto:{quote(reply_to, safe='+@')}?subject={subject}&body=",
        "reply_subject": subject,
        "cid": cid,
        "blanks": BLANKS,
        "language": get_language(),
    }
    return _INLINER.inline(render_to_string("mail/sheet.html", context))
