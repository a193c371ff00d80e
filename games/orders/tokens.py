"""Text as a row of words and signs, each of which remembers where it was typed."""

import re
from dataclasses import dataclass

from games.orders.lexicon import Lexicon
from games.rules.card_names import fold

# Words are folded to lower case, which leaves capitals free to stand for whole classes of word.
SUSPECT, WEAPON, ROOM, PLAYER, SQUARE = "S", "W", "R", "P", "Q"
ADDRESS, OPTION, QUOTED, SIGNATURE, OTHER = "A", "O", "T", "M", "X"
CARDS = frozenset((SUSPECT, WEAPON, ROOM))

SHORTENED = frozenset(
    {"mr", "mrs", "ms", "miss", "dr", "col", "prof", "rev", "revd", "sgt", "capt", "mme", "st", "ps"}
    | {"jan", "feb", "apr", "aug", "sep", "sept", "oct", "nov", "dec", "tue", "tues", "thu", "thur", "thurs", "fri"}
)
QUOTES = '"“”„«»'
PIECE = re.compile(
    rf"""
      (?P<newline>\n)
    | (?P<bullet>^[^\S\n]*+(?:[-*•·–—+]|\(?\d\d?[.)])(?=[^\S\n]++\S))
    | (?P<rule>^[^\S\n]*+(?:--++|__++|—)(?=[^\S\n]*+$))
    | (?P<link>(?:https?://|www\.)\S++)
    | (?:mailto:)?(?P<address>\w[\w.+%'-]{{0,63}}+@[\w-]++(?:\.[\w-]++)++)(?:[ ]?<mailto:[^\s>]{{1,320}}+>)?
    | (?P<option>[a-z][\w-]{{0,30}}+[ ]?=[ ]?\w[\w-]*+)
    | (?P<smile>[:;]-?(?:[()]|[dp](?!\w))|<3)
    | (?P<word>\d++(?:[:./]\d++)++(?:[ap]m)?|[ap]\.m\b\.?|p\.s\b
        | [^\s!-&(-/:-@\[-^_{{-~{QUOTES}…–—→，、。！？；：❌🚫]++)
    | (?P<quote>[{QUOTES}])
    | (?P<comma>\.{{2,}}+|[-=]{{1,2}}>|(?<=\w)\.(?=\w)|(?<!\S)-++|-++(?!\S)|[,;()…–—→，、；])
    | (?P<stop>[.!?。！？]++)
    | (?P<colon>[:：])
    | (?P<also>[&+])
    | (?P<other>[/|\\#=^~%$❌🚫])
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
SIGNS = {"link": OTHER, "address": ADDRESS, "option": OPTION, "quote": '"', "comma": ",", "colon": ":", "also": "and"}
SIGNS |= {"other": "/", "rule": SIGNATURE}
NEXT_WORD = re.compile(r" ?(\w{1,12})")
STOPS = frozenset(".?")
PUNCTUATION = frozenset(',.?:"/')


@dataclass(slots=True)
class Token:
    symbol: str  # a folded word, a sign, or a capital for its class
    start: int
    end: int
    line: int
    paragraph: int
    cards: tuple[str, ...] = ()  # what a name may mean; more than one is a question
    misspelt: bool = False
    guessed: bool = False  # a typo that counts only among other words of the game
    meant: str = ""  # the English for words of another language


def scan(text: str, shortened: frozenset[str], lexicon: Lexicon) -> list[Token]:
    """Bullets, emoji, hyphens and the full stops of `shortened` words leave no token."""
    tokens: list[Token] = []
    line = paragraph = line_start = 0
    for piece in PIECE.finditer(text):
        kind = piece.lastgroup or ""
        if kind == "newline":
            line += 1
            paragraph += not text[line_start : piece.start()].strip()
            line_start = piece.end()
        elif kind == "word":
            start = piece.start()
            for part in lexicon.pieces(piece[0]):
                tokens += (Token(word, start, start + len(part), line, paragraph) for word in _words(part, lexicon))
                start += len(part)
        elif piece[0] == "." and tokens and _is_shortened(text, tokens[-1], piece.start(), shortened, lexicon):
            continue
        elif kind == "stop":
            tokens.append(Token("?" if "?" in piece[0] or "？" in piece[0] else ".", *piece.span(), line, paragraph))
        elif kind == "comma" and tokens and (tokens[-1].symbol, tokens[-1].line) == (",", line):
            tokens[-1].end = piece.end()
        elif kind in SIGNS:
            tokens.append(Token(SIGNS[kind], *piece.span(kind), line, paragraph))
    return tokens


def _words(typed: str, lexicon: Lexicon) -> list[str]:
    words = [typed.lower()] if typed[0].isdigit() and typed.isascii() else fold(typed).split()
    if typed.lower().rstrip(".") in ("a.m", "p.m", "p.s"):
        return ["".join(words)]
    return [each for word in words for each in lexicon.respelt.get(word, [word])]


def _is_shortened(text: str, word: Token, stop: int, shortened: frozenset[str], lexicon: Lexicon) -> bool:
    if word.symbol.replace(".", "", 1).isdigit() and (
        month := NEXT_WORD.match(text, stop + 1)
    ):  # "3. Januar", "vom 3. bis"
        return lexicon.is_month(month[1]) or bool(lexicon.dates and month[1].islower())
    initial = word.end - word.start == 1 and text[word.start].isupper()
    return word.end == stop and (word.symbol in shortened or initial)


def typed(text: str, tokens: list[Token]) -> str:
    """The stretch of text that the tokens came from, on one line."""
    return " ".join(text[min(t.start for t in tokens) : max(t.end for t in tokens)].split()) if tokens else ""


def starts_line(tokens: list[Token], at: int) -> bool:
    return at == 0 or at == len(tokens) or tokens[at].line != tokens[at - 1].line
