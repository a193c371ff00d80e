"""Which of our languages a reply is written in, by its commonest words."""

import re
from dataclasses import replace
from functools import cache

from games.guess.language import language
from games.orders import Vocabulary, parse
from games.orders.lexicon import lexicon
from games.orders.names import read_words
from games.rules.card_names import APOSTROPHES, fold
from games.words.signs import signs

FEWEST, MOST_CHARACTERS = 2, 1000
RIVAL, SHARE = 2, 6  # it has more than twice the words of any other, and a sixth of them all
SHORT = 8  # words


@cache
def _own_words() -> dict[str, frozenset[str]]:
    return {code: frozenset(fold(each.own_words).split()) for code, each in signs().items()}


def plainly_in(text: str) -> str | None:
    text = re.sub(r"\S*[@/]\S*", "", text[:MOST_CHARACTERS])
    words = fold(text).split()
    said = {*words, *fold(re.sub(f"[{APOSTROPHES}]", " ", text)).split()}
    (most, code), (second, _) = sorted(((len(said & known), code) for code, known in _own_words().items()))[:-3:-1]
    return code if most >= FEWEST and most > RIVAL * second and SHARE * most >= len(set(words)) else None


def perhaps_in(text: str, vocabulary: Vocabulary) -> str | None:
    """For a reply as short as "ja" or "avec plaisir": a word is strange, and another language has them all."""
    symbols = [token.symbol for token in read_words(text[:MOST_CHARACTERS], vocabulary)]
    words = [word for word in symbols if word.isalpha() and word.islower()]
    if len(words) > SHORT or language(vocabulary.language).known.issuperset(words):
        return None
    fitting = [
        code for code in signs() if all(word in lexicon(code).words or word in lexicon(code).respelt for word in words)
    ]
    return max(fitting, key=lambda code: bool(parse(text, replace(vocabulary, language=code)).orders), default=None)
