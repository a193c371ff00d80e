"""Which of our languages a reply is written in, by its commonest words."""

import re
from functools import cache

from games.rules.card_names import APOSTROPHES, fold
from games.words.signs import signs

FEWEST, MOST_CHARACTERS = 2, 1000
RIVAL, SHARE = 2, 6  # it has more than twice the words of any other, and a sixth of them all


@cache
def _telltales() -> dict[str, frozenset[str]]:
    return {code: frozenset(fold(each.telltale).split()) for code, each in signs().items()}


def plainly_in(text: str) -> str | None:
    text = re.sub(r"\S*[@/]\S*", "", text[:MOST_CHARACTERS])
    words = fold(text).split()
    said = {*words, *fold(re.sub(f"[{APOSTROPHES}]", " ", text)).split()}
    (most, code), (second, _) = sorted(((len(said & known), code) for code, known in _telltales().items()))[:-3:-1]
    return code if most >= FEWEST and most > RIVAL * second and SHARE * most >= len(set(words)) else None
