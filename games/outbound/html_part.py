"""A sheet as HTML. Styles are written inline; the style sheet adds only what a mail can do without."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby
from urllib.parse import quote

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.display.grid import Grid
from games.mailmarks import MARKER, REFERENCE_LABEL, SUBJECT_PREFIX
from games.outbound.blocks import (
    Aside,
    Block,
    Caption,
    Cards,
    Choice,
    Loud,
    Offer,
    Passage,
    Picture,
    Said,
    Sample,
    Sheet,
    WebLink,
)
from games.outbound.harmless import quoted

MUTED = 'class="m" style="color:#6b5d4d"'
LINE = '<p style="margin:0 0 6px">'
BUTTON = "display:inline-block;padding:10px 11px;border:1px solid #7a2230;border-radius:4px;text-decoration:none;"
BUTTON += "font:bold 14px/20px Arial,sans-serif;white-space:nowrap"
SOLID = f'class="go" style="{BUTTON};background:#7a2230;color:#fff"'
HOLLOW = f'class="a" style="{BUTTON};color:#7a2230"'
ROWS = {"open": "", "cleared": ' class="m" style="color:#6b5d4d"', "guilty": ' class="a" style="color:#7a2230"'}
NAMES = {"open": "{}", "cleared": "<s>{}</s>", "guilty": "<b>{}</b>"}
BLANKS = "\u200c\xa0" * 120
_LABEL = re.compile(r'[^:."]{1,40}:(?= )')


def render_html(sheet: Sheet, reply_key: str, reply_to: str, cids: dict[str, str]) -> str:
    """`cids` has the pictures that are attached."""
    sections = [
        {"title": section.title, "tone": section.tone, "body": SafeString(body)}
        for section in sheet.sections
        if (body := "\n".join(_body(section.blocks, reply_to, cids)))
    ]
    context = {"marker": MARKER, "sheet": sheet, "sections": sections, "reference": f"{REFERENCE_LABEL} {reply_key}"}
    return render_to_string("mail/sheet.html", context | {"blanks": BLANKS})


def mailto(address: str, orders: str) -> str:
    subject, body = quote(f"{SUBJECT_PREFIX}my reply (by mail)", safe=""), quote(f"{orders}\r\n", safe="")
    return f"mailto:{quote(address, safe='+@')}?subject={subject}&body={body}"


def _body(blocks: list[Block], reply_to: str, cids: dict[str, str]) -> Iterator[str]:
    for are_choices, run in groupby(blocks, key=lambda block: isinstance(block, Choice | Offer)):
        parts = "\n".join(filter(None, (_block(block, reply_to, cids) for block in run)))
        yield f'<table role="presentation" width="100%" style="margin:8px 0">{parts}</table>' if are_choices else parts


def _block(block: Block, reply_to: str, cids: dict[str, str]) -> str:
    match block:
        case str():
            return f"{LINE}{_labelled(block)}</p>"
        case Passage():
            lines = "<br>\n".join(map(_labelled, block.lines))
            return lines and f'<p style="margin:0 0 10px{";font-size:14px" * block.small}">{lines}</p>'
        case Aside() | Caption():
            return f'<p class="m" style="margin:0 0 6px;font-size:14px;color:#6b5d4d">{escape(block.text)}</p>'
        case Loud():
            return f'<p style="margin:0 0 6px;font-size:19px;font-weight:bold">{escape(block.text)}</p>'
        case Sample():
            return f"{LINE}<span {MUTED}>{escape(block.label)}:</span> <b>{escape(block.orders)}</b></p>"
        case Said():
            return (
                f'{LINE}<span {MUTED}>{escape(block.label)}:</span> <i dir="auto">{escape(quoted(block.words))}</i></p>'
            )
        case Cards():
            cards = f" <span {MUTED}>/</span>\n".join(f"<b>{escape(name)}</b>" for name in block.names)
            return f"{LINE}<span {MUTED}>{escape(block.label)}:</span> {cards}</p>"
        case WebLink():
            return f'<p style="margin:10px 0"><a href="{escape(block.url)}" {HOLLOW}>{escape(block.label)}</a></p>'
        case Choice():
            note = f'<small class="m" style="display:block;color:#6b5d4d">{escape(block.note)}</small>'
            return _buttons(f"<b>{escape(block.label)}:</b> {note}", mailto(reply_to, block.orders), block.url)
        case Offer():
            words = f"<span {MUTED}>{escape(block.what)}, reply:</span> <b>{escape(block.orders)}</b>"
            return _buttons(words, mailto(reply_to, block.orders), None)
        case Picture():
            style = "display:block;width:100%;max-width:520px;height:auto;margin:8px auto;font-size:14px"
            cid = cids.get(block.name)
            return f'<img src="cid:{cid}" alt="{escape(block.alt)}" width="520" style="{style}">' if cid else ""
        case Grid():
            return _grid(block)


def _labelled(line: str) -> str:
    label = _LABEL.match(line)
    return f"<span {MUTED}>{escape(label[0])}</span>{escape(line[label.end() :])}" if label else escape(line)


def _buttons(words: str, reply: str, form: str | None) -> str:
    second = f'\n<a href="{escape(form)}" {HOLLOW}>Form</a>' if form else ""
    return (
        f'<tr><td style="padding:3px 0;line-height:1.25">{words}</td>\n'
        '<td align="right" style="padding:3px 0;white-space:nowrap">'
        f'<a href="{escape(reply)}" {SOLID}>Reply</a>{second}</td></tr>'
    )


def _grid(grid: Grid) -> str:
    heads = "".join(f'<th scope="col" style="font-weight:normal">{escape(head)}</th>' for head in grid.heads)
    rows = []
    for kind, lines in grid.decks:
        rows.append(f'<tr class="k" style="background:#efe4cc"><th align="left">{kind}:</th>{heads}</tr>')
        for line in lines:
            # The colon keeps a row that comes back as text from being a bare card.
            name = NAMES[line.state].format(escape(line.name)) + ":"
            cells = "".join(f"<td>{sign}</td>" for sign in line.signs)
            rows.append(f'<tr align="center"{ROWS[line.state]}><td align="left">{name}</td>{cells}</tr>')
    font = "12px/18px" if len(grid.heads) <= 7 else "10px/14px"
    return (
        '<div style="margin:10px 0 6px;overflow-x:auto;overflow-wrap:normal">'
        '<table class="g" width="100%" border="1" cellpadding="2" style="border-collapse:collapse;'
        f'border:1px solid #d9c9a6;font:{font} Arial,sans-serif">\n' + "\n".join(rows) + "</table></div>\n"
    ) + _block(Aside(grid.legend), "", {})
