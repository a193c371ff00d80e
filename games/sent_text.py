"""What is kept of a sent mail's text, so that it is known again in a reply: two bytes for each word.

Fifteen bits are a digest of the word, and the last says whether it began a line. That is too little to read the mail
by, but enough to test a guess, so it is as secret as the mail's facts.
"""

import re
import struct
from dataclasses import dataclass
from html import unescape
from zlib import crc32

from games.mailmarks import REFERENCE_LABEL

# Links and placeholders are no words: mail programs add and rewrite them. Nor are accents, which they garble.
_WORD = re.compile(
    r"<(?:https?|mailto|tel):[^<>]*+>?|(?:https?://|mailto:)\S*+|\[(?:(?:image|cid):[^\[\]]*+|\d++)\]"
    rf"|(?<={REFERENCE_LABEL} )\w++|([A-Za-z0-9]++|[\u0370-\u1fff\u3040-\ud7ff]++)"
)
_UNSEEN = re.compile(r"<head\b.*?</head>|<style\b.*?</style>|<!--.*?-->", re.DOTALL)
_HIDDEN = re.compile(r"<(?:div|span)[^>]*display: ?none[^>]*>([^<]*)")
_BLOCK_TAG = re.compile(r"</?(?:div|p|br|tr|li|h\d|table|blockquote|hr|pre)\b[^>]*>")
_CELL_TAG = re.compile(r"</?t[dh]\b[^>]*>")
_TAG = re.compile(r"<[^>]*>")
_ALT = re.compile(r'\balt="([^"]*)"')
_END_OF_PART = 0


@dataclass(frozen=True)
class SentPart:
    codes: str  # a character for each word, so that `in` and `find` search it
    starts: frozenset[int]  # the words that begin a line, and the end


def words_in(line: str) -> list[re.Match[str]]:
    return [found for found in _WORD.finditer(line) if found[1]]


def code_of(word: str) -> str:
    return chr(crc32(word.encode()) % 0x7FFF + 1)


def digest(subject: str, text: str, html: str) -> bytes:
    """`html` is our own, so its tags are well formed."""
    shown = " ".join(_HIDDEN.sub("<br>", _UNSEEN.sub("", html)).split())
    page = _TAG.sub("", _CELL_TAG.sub(" ", _BLOCK_TAG.sub("\n", shown)))
    asides = "\n".join([*_ALT.findall(html), *_HIDDEN.findall(html), *text.split()[-1:]])
    numbers: list[int] = []
    for part in (text, unescape(page), f"{subject}\n{unescape(asides)}"):
        for line in part.splitlines():
            numbers += (ord(code_of(word)) << 1 | (not at) for at, word in enumerate(filter(None, _WORD.findall(line))))
        numbers.append(_END_OF_PART)
    return struct.pack(f">{len(numbers)}H", *numbers)


def parts_of(stored: bytes) -> list[SentPart]:
    """The text, the HTML, and what only some programs show: subject, captions, preview; and last, the key."""
    parts, numbers = [], list(struct.unpack(f">{len(stored) // 2}H", stored))
    while numbers:
        end = numbers.index(_END_OF_PART)
        part, numbers = numbers[:end], numbers[end + 1 :]
        starts = frozenset({end, *(at for at, number in enumerate(part) if number & 1)})
        parts.append(SentPart("".join(chr(number >> 1) for number in part), starts))
    return parts
