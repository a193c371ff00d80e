"""Which parts of a mail are its body, and their text."""

import re

from games.inbound.reading import limits, sealed
from games.inbound.reading.limits import Unreadable
from games.inbound.reading.markup import html_to_text, strikes_out
from games.inbound.reading.parts import Part
from games.messages.inbound import TooMuchFormatting, TooMuchTyped

_INVISIBLE = re.compile("[\u00ad\u034f\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffc]")
_ODD_SPACES = re.compile("[\t\u00a0\u2007\u2009\u202f\u3000]")
_STRUCK = re.compile(r"(?:.[\u0335-\u0338])++|(?<!~)~~(?=[^\s~])[^~]{1,1000}+~~")
_TEXT = ("text/plain", "text/html", "application/pgp")
_VISIBLE = re.compile(r"[^\s\ufeff\ufffc]")


def body_text(mail: Part) -> str:
    """Everything that the sender saw as the mail's text, quote and all."""
    texts: list[str] = []
    room, tags = limits.MAX_TEXT_CHARS, 0
    for part in _body_parts(mail) or _named_body(mail):
        text = part.text()
        if part.kind == "text/html":
            tags += text.count("<")
            if tags > limits.MAX_TAGS:
                raise Unreadable(TooMuchFormatting())
            text = html_to_text(text)
        room -= len(text)
        if room < 0:
            raise Unreadable(TooMuchTyped())
        lines = _INVISIBLE.sub("", text).replace("\r\r\n", "\n").splitlines()
        if part.parameter("format").lower() == "flowed":
            lines = _unflow(lines, drop_space=part.parameter("delsp").lower() == "yes")
        texts.append(_STRUCK.sub("", _ODD_SPACES.sub(" ", "\n".join(lines))))
    return "\n".join(texts)


def _body_parts(part: Part) -> list[Part]:
    if part.attached and part.kind not in sealed.KINDS:
        return []
    if part.kind in _TEXT:
        return [part]
    if part.kind == "multipart/alternative":
        versions = [parts for child in part.children if (parts := _body_parts(child))]
        return min(versions, key=_unfitness, default=[])
    if part.kind == "multipart/related":
        return next((parts for child in part.children if (parts := _body_parts(child))), [])
    # Apple Mail splits the text wherever a picture stands.
    return [inner for child in part.children for inner in _body_parts(child)]


def _named_body(mail: Part) -> list[Part]:
    """Some programs give the body itself a file name."""
    shown = (part for part in mail.walk() if part is mail or part.headers.get_content_disposition() == "inline")
    return [part for part in shown if part.kind in _TEXT and part.headers.get_content_disposition() != "attachment"][:1]


def _unfitness(version: list[Part]) -> int:
    """Plain text is best, unless it is empty, or cannot show that something was struck out."""
    first = version[0]
    if first.kind == "text/html":
        return -1 if any(strikes_out(part.text()) for part in version if part.kind == "text/html") else 1
    return 0 if len(version) > 1 or len(first.body) > 1000 or _VISIBLE.search(first.text()) else 2


def _unflow(lines: list[str], drop_space: bool) -> list[str]:
    """Join the lines that format=flowed (RFC 3676) broke."""
    paragraphs: list[list[str]] = []
    open_depth = None
    for line in lines:
        words = line.lstrip(">")
        depth = len(line) - len(words)
        words = words.removeprefix(" ")
        if depth != open_depth or words in ("", "-- "):
            paragraphs.append([">" * depth + " " * bool(depth)])
        flows = words.endswith(" ") and words != "-- " and not words.isspace()
        paragraphs[-1].append(words[:-1] if flows and drop_space else words)
        open_depth = depth if flows else None
    return ["".join(pieces) for pieces in paragraphs]
