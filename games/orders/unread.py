"""Words that were not understood: a signature, something harmless, or a reason to play nothing."""

from itertools import accumulate, groupby, pairwise

from games.orders.grammar.chatter import TAKES_BACK
from games.orders.grammar.notation import echo
from games.orders.messages import OurOwnExample, TakenBack, UnreadCard
from games.orders.tokens import CARDS, PUNCTUATION, Token, typed
from games.words import Reason

LONGEST_NAME = 4  # words
# A signature may well name a card ("Think green before you print"), but not beside one of these.
PLAYING_WORDS = {"i", "ill", "id", "with", "not", "no", "suggest", "accuse", "show", "go", "ps", "make", "rather"}
MID_PHRASE = {"cant", "cannot", "to", "the", "you", "dont"}  # "can't wait" and "don't forget it" take nothing back


def objection(text: str, tokens: list[Token]) -> Reason | None:
    """Why the other orders cannot be trusted, if these words may change them."""
    words = echo(typed(text, tokens))
    if any(a.symbol in ("example", "examples") and b.symbol == ":" for a, b in pairwise(tokens)):
        return OurOwnExample()
    if _takes_back(tokens):
        return TakenBack(words)
    if any(token.symbol in CARDS and not token.guessed for token in tokens):
        return UnreadCard(words, three_cards=sum(token.symbol == "/" for token in tokens) == 2)
    return None


def _takes_back(tokens: list[Token], anywhere: bool = True) -> bool:
    symbols = "".join(f"{token.symbol} " for token in tokens)
    ends = zip(tokens, accumulate(len(token.symbol) + 1 for token in tokens), strict=True)
    starts = [0, *(end for before, end in ends if anywhere and before.symbol not in MID_PHRASE)]
    return any(TAKES_BACK.match(symbols, start) for start in starts)


def is_capitalised(text: str, tokens: list[Token]) -> bool:
    words = (token for token in tokens if token.symbol not in ("of", "the", "and", "at", "for", "A", "X"))
    return not any(text[token.start].islower() for token in words)


def starts_with_name(text: str, tokens: list[Token]) -> bool:
    """Whether the first line could be somebody's name."""
    line = [token for token in tokens if token.line == tokens[0].line]
    name = next((line[:at] for at, token in enumerate(line) if token.symbol in PUNCTUATION), line)
    return line[-1].symbol != "?" and len(name) <= LONGEST_NAME and (len(line) == 1 or is_capitalised(text, name))


def fits_signature(text: str, tokens: list[Token]) -> bool:
    """Whether words under a sign-off are a name, an address or small print, and no afterthought."""
    for _, words in groupby(tokens, key=lambda token: token.line):
        line = list(words)
        symbols = {token.symbol for token in line}
        if "ps" in symbols or _takes_back(line, anywhere=len(line) <= 8):
            return False
        if symbols & CARDS and symbols & PLAYING_WORDS and not (is_capitalised(text, line) and "with" not in symbols):
            return False
    return tokens[-1].symbol != "?"
