"""Our mail comes back in replies, sometimes with no quote marks. Nothing in it may then be read as orders."""

import re
from functools import lru_cache

from games.mailmarks import MARKER, REFERENCE_LABEL
from games.orders import Vocabulary, parse
from games.rules.cards import Edition

# Control characters, those that turn the direction of writing, and those that readers drop. Joiners spell words.
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_OUR_MARKS = re.compile(
    "|".join(r"[\W_]+".join(re.findall(r"\w+", mark)) for mark in (MARKER, REFERENCE_LABEL)), re.IGNORECASE
)
_QUOTES = str.maketrans(dict.fromkeys('"“”„‟«»＂', "'"))


def one_line(text: str) -> str:
    """On one line, and with nothing that passes for the start or the end of a mail of ours."""
    text = " ".join(_UNSEEN.sub("", text).split())
    return _OUR_MARKS.sub(lambda mark: "-".join(re.findall(r"[^\W_]+", mark[0])), text)


def quoted(words: str) -> str:
    """Only our own quote mark can end it."""
    return f'"{one_line(words).translate(_QUOTES)}"'


class Guard:
    """Asks the parser itself, as it would read this player's reply."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._words = vocabulary.edition, vocabulary.me, tuple(vocabulary.players.items())

    def is_orders(self, text: str) -> bool:
        return _is_orders(text, self._words)

    def name(self, name: str) -> str:
        """A name such as "Say" or "Al. Resign. Bo" is put in quotes."""
        name = one_line(name).translate(_QUOTES)
        return f'"{name}"' if self.is_orders(f"{name} walked the corridors.") else name

    def sentence(self, text: str) -> str:
        """Words from elsewhere in the game get a label if they need one."""
        text = one_line(text)
        return f"From the game: {text}" if self.is_orders(text) else text


@lru_cache(maxsize=8192)
def _is_orders(text: str, words: tuple[Edition, str | None, tuple[tuple[str, tuple[str, ...]], ...]]) -> bool:
    edition, me, players = words
    reading = parse(text, Vocabulary(edition, me, dict(players)))
    return bool(reading.orders or reading.draft)
