"""What is known of every language before any is chosen: the little in each `reader/signs.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path

import msgspec

FOLDER = Path(__file__).parents[1] / "languages"


class Signs(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    telltale: str  # common words that no other of our languages has
    marker: str = ""  # the first line of our mail
    reference: str = ""  # the label of its last
    # Regular expressions, in any letter case.
    new_game: str = ""
    free_text: str = ""  # how a line opens that may hold a date, an address or anything else
    order_words: str = ""  # a line with one of these is no part of a signature
    dictated: dict[str, str] = {}  # punctuation, as a phone's dictation spells it out


@cache
def signs() -> dict[str, Signs]:
    files = sorted(FOLDER.glob("*/reader/signs.toml"))
    return {file.parts[-3]: msgspec.convert(tomllib.loads(file.read_text("utf-8")), Signs) for file in files}


def in_any_language(sign: str) -> str:
    """One pattern for them all."""
    return f"(?:{'|'.join(filter(None, (getattr(each, sign) for each in signs().values())))})"


def words_of(sign: str) -> list[list[str]]:
    """A line of our own mail, in each language."""
    return [words for each in signs().values() if (words := re.findall(r"\w+", getattr(each, sign)))]
