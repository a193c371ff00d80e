"""Punctuation that a phone's dictation has spelt out."""

import re

from games.inbound.reading.framing import FREE_TEXT
from games.words.signs import signs

_SIGNS = {spelt: sign for language in signs().values() for spelt, sign in language.dictated.items()}
_SPELT = re.compile(rf"(?<!\ba)(?<!\bthe) ({'|'.join(_SIGNS)})\b", re.IGNORECASE)
_PUNCTUATED = re.compile(r"[,.?!] ")


def with_punctuation(typed: str) -> str:
    """Talk is left as it was said, and so is a line that has punctuation of its own."""
    paragraphs = typed.split("\n\n")
    return "\n\n".join(text if FREE_TEXT.match(text) else _punctuated(text) for text in paragraphs)


def _punctuated(text: str) -> str:
    return text if _PUNCTUATED.search(text) else _SPELT.sub(lambda spelt: _SIGNS[spelt[1].lower()], text)
