"""Another language's orders, put into the grammar's English phrase by phrase. Free text stays as it was typed."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import accumulate, groupby

import msgspec

from games.orders.grammar.notation import ATOM, compile_pattern, with_parts
from games.orders.kinds import Away, Holiday, Order
from games.orders.lexicon import Lexicon
from games.orders.tokens import OPTION, Token

Gloss = tuple[re.Pattern[str], list[str]]  # a phrase, and its English words


@cache
def _glosses(lexicon: Lexicon) -> Mapping[str, list[Gloss]]:
    """By each word that the phrase may hold."""
    glosses = defaultdict(list)
    for english, phrases in lexicon.file.orders.items():
        for phrase in [phrases] if isinstance(phrases, str) else phrases:
            notation = lexicon.folded(with_parts(phrase, lexicon.file.parts))
            gloss = compile_pattern(notation), english.split()
            for word in set(ATOM.findall(notation)):
                glosses[word].append(gloss)
    return dict(glosses)


def glossed(tokens: list[Token], lexicon: Lexicon) -> list[Token]:
    lines = (list(line) for _, line in groupby(tokens, key=lambda token: token.line))
    return [token for line in lines for token in _in_english(line, _glosses(lexicon))]


def _in_english(tokens: list[Token], glosses: Mapping[str, list[Gloss]]) -> Iterator[Token]:
    """The longest phrase wins, and of two such the earlier. A word that begins none is left, and may be English."""
    symbols = "".join(f"{token.symbol} " for token in tokens)
    offsets = [0, *accumulate(len(token.symbol) + 1 for token in tokens)]
    index, at = {offset: at for at, offset in enumerate(offsets)}, 0
    while at < len(tokens):
        symbol = tokens[at].symbol
        rivals = glosses.get("9" if symbol[0].isdigit() else symbol, ())
        fits = [(fit, english) for phrase, english in rivals if (fit := phrase.match(symbols, offsets[at])) and fit[0]]
        if not fits:
            yield tokens[at]
            at += 1
            continue
        fit, english = max(fits, key=lambda found: found[0].end())
        end = index[fit.end()]
        for word in english:
            if not word.startswith("{"):
                symbol = OPTION if "=" in word else word
                yield replace(tokens[at], symbol=symbol, end=tokens[end - 1].end, cards=(), guessed=False, meant=word)
            elif fit[name := word.strip("{}")]:
                part = tokens[index[fit.start(name)] : index[fit.end(name)]]
                yield from part if len(part) == end - at else _in_english(part, glosses)
        at = end


def dated(order: Order, lexicon: Lexicon) -> Order:
    """Orders keep their dates in English. In "du 3 au 10 mai", the month is that of both days."""
    if not (isinstance(order, Away | Holiday) and lexicon.dates):
        return order
    since, until = (lexicon.in_english(day or "") for day in (order.since, order.until))
    first, last = re.fullmatch(r"(?:[a-z]+day )?(\d+)", since), re.search(r"(\d+) ([a-z]{3,}.*)", until)
    if first and last and int(first[1]) <= int(last[1]):
        since = f"{since} {last[2]}"
    since, until = (re.sub(r"^(?:[a-z]+day )?(\d\d?)$", r"\1th", day) for day in (since, until))
    return msgspec.structs.replace(order, since=since or None, until=until or None)
