"""What is known of every language before any is chosen: the little in each `reader/signs.toml`."""

from functools import cache

import msgspec

from games.words.folders import FOLDER, read_toml


class Signs(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    own_words: str  # common words that no other of our languages has
    offer: str  # to switch to it, in its own words
    marker: str  # the first line of our mail
    reference: str  # the label of its last
    # Regular expressions, in any letter case.
    new_game: str
    free_text: str  # how a line opens that may hold a date, an address or anything else
    order_words: str  # a line with one of these is no part of a signature
    dictated: dict[str, str] = {}  # punctuation, as a phone's dictation spells it out


@cache
def signs() -> dict[str, Signs]:
    files = sorted(FOLDER.glob("*/reader/signs.toml"))
    return {file.parts[-3]: read_toml(file, Signs) for file in files}


def in_any_language(sign: str) -> str:
    """One pattern for them all."""
    return f"(?:{'|'.join(getattr(each, sign) for each in signs().values())})"


def in_each_language(sign: str) -> list[str]:
    """A line of our own mail, without its dashes or its colon."""
    return [getattr(each, sign).strip("-: \xa0\u202f") for each in signs().values()]
