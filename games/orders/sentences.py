"""Cutting a text into talk, sentences that are understood, and sentences that are not.

A line break may part two orders, or be a mail client's wrapping. Our own mails may come back with no quote marks and
wrapped anywhere, so whatever goes on from words that were not understood is not understood either.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from games.orders import kinds
from games.orders.clauses import WRAPPED_LINE, Sentence, Step
from games.orders.glossing import glossed
from games.orders.grammar import KNOWN_WORDS
from games.orders.grammar.notation import Aside, Doubt, Meaning
from games.orders.lexicon import lexicon
from games.orders.messages import EmptyTalk
from games.orders.names import read_words
from games.orders.reading import Vocabulary
from games.orders.tokens import STOPS, Token, starts_line

NARROWEST_WRAP = 20  # characters
CHANNELS: dict[str, Literal["say", "whisper", "note", "dispute"]]
CHANNELS = {"say": "say", "tell": "say", "whisper": "whisper", "note": "note", "dispute": "dispute"}
TALK = re.compile(
    r"""(?: (?:say|tell)(?:\s+to)?\s+(?:everyone|everybody|all|the\s+(?:table|others))\s*[:,]
          | tell\s+(?:everyone|everybody|the\s+(?:table|others))\b
          | (?:i(?:['’]d|\s+would)?\s+(?:want|wish|like)\s+to\s+|i\s+|please\s+)?
            (?:(?:open|raise)\s+a\s+)?dispute(?![\w'’-])
          | note\s+to\s+(?:my)?self\b | (?:say|whisper|note)(?![\w'’-])
        )[^\S\n]*(?:[:,]|[-–—](?!\S))?""",
    re.VERBOSE | re.IGNORECASE,
)
BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
CARRIES_ON = {"if", "unless", "but", "or", "not", "except", "only", "provided", ":", "/"}


@dataclass(frozen=True)
class Piece:
    tokens: list[Token]
    meanings: list[Meaning] | None  # None if it was not understood


class Pieces:
    def __init__(self, text: str, vocabulary: Vocabulary, in_english: bool = True) -> None:
        self.text, self.vocabulary, self.lexicon = text, vocabulary, lexicon(vocabulary.language)
        words = read_words(text, vocabulary)
        self.tokens = words if in_english else glossed(words, self.lexicon)
        self.lines = text.split("\n")
        self.widths: dict[int, int] = {}  # a paragraph that was wrapped was wrapped no narrower than this
        for line, paragraph in {token.line: token.paragraph for token in self.tokens}.items():
            width = len(self.lines[line].rstrip()) if " " in self.lines[line].strip() else 0
            self.widths[paragraph] = max(self.widths.get(paragraph, NARROWEST_WRAP), width)
        self.quotes = self._quotes()
        self.in_lobby = False

    def __iter__(self) -> Iterator[Piece]:
        at, after_prose = 0, False
        while at < len(self.tokens):
            if self._starts_talk(at) and not (after_prose and self._was_wrapped(at)):
                piece, at = self._talk(at)
                pieces = [piece]
            else:
                pieces, at = self._sentence(at)
            after_prose = pieces[-1].meanings is None
            yield from pieces

    def _quotes(self) -> dict[int, int]:
        """Where each quotation ends. After a label, as in `Dev said:`, no quote mark inside it can end it early."""
        marks = [at for at, token in enumerate(self.tokens) if token.symbol == '"']
        ends: dict[int, int] = {}
        for at, following in zip(marks, [*marks[1:], None], strict=False):
            if at and self.tokens[at - 1].symbol == ":":
                ends[at] = len(self.tokens) - 1 if following is None else marks[-1]
            elif following and self.tokens[following].paragraph == self.tokens[at].paragraph:
                ends[at] = following
        return ends

    def _end(self, at: int, stop_at_talk: bool = False, whole_paragraph: bool = False) -> int:
        """Where the sentence that starts here ends."""
        while True:
            at = self.quotes.get(at, at) + 1
            if at == len(self.tokens) or self.tokens[at].paragraph != self.tokens[at - 1].paragraph:
                return at
            if (self.tokens[at - 1].symbol in STOPS and not whole_paragraph) or (
                stop_at_talk and self._starts_talk(at)
            ):
                return at

    def _starts_talk(self, at: int) -> bool:
        first = self.tokens[at]
        if not starts_line(self.tokens, at):
            return False
        if first.meant:
            return first.meant in CHANNELS
        verb = TALK.match(self.text, first.start)
        if not verb or first.symbol not in self.lexicon.words or verb[0].endswith(":"):
            return bool(verb)
        following = self.lexicon.split(self.text[verb.end() : verb.end() + NARROWEST_WRAP])[:1]
        return self.lexicon.words.isdisjoint(set(following) - KNOWN_WORDS)  # "note que…" is no English

    def _talk(self, at: int) -> tuple[Piece, int]:
        first, end = self.tokens[at], at
        channel = CHANNELS[first.meant or _verb(self.text[first.start :])]
        if channel == "dispute":  # it may well quote a move, so it takes all the rest
            said = self.text[first.start :].strip()
            if first.meant:  # as in "dispute release"
                rest = [token.meant for token in self.tokens[at + 1 : at + 2] if token.start == first.start]
                said = " ".join([*rest, self.text[first.end :].strip()]).strip()
            elif said.lower().startswith(channel):
                said = TALK.sub("", said, count=1).strip()
            return Piece(self.tokens[at:], [kinds.Talk(channel, said) if said else Doubt(EmptyTalk("DISPUTE"))]), len(
                self.tokens
            )
        while end < len(self.tokens) and self.tokens[end].paragraph == first.paragraph:
            end += 1
        blank = BLANK_LINE.search(self.text, first.start)
        paragraph = self.text[first.start : blank.start() if blank else None]
        said = paragraph[first.end - first.start :] if first.meant else TALK.sub("", paragraph, count=1)
        words = " ".join(said.split())
        empty = Doubt(EmptyTalk(channel.upper()))
        return Piece(self.tokens[at:end], [kinds.Talk(channel, words) if words else empty]), end

    def _sentence(self, start: int) -> tuple[list[Piece], int]:
        end = self._end(start, stop_at_talk=True)
        places = [at for at in range(start, end) if self.tokens[at].symbol != '"']
        words = [self.tokens[at] for at in places]
        question = bool(words) and words[-1].symbol == "?"
        if words and words[-1].symbol in STOPS:
            words.pop()
        sentence = Sentence(self.text, words, self.vocabulary, self.in_lobby)
        chain = sentence.read(lambda at: self._parts_sentences(places[at]))
        meanings = [meaning for _, found in chain for meaning in found]
        whole = not words or (bool(chain) and chain[-1][0] == len(words))
        if whole and ((question and not _may_be_asked(meanings)) or self._runs_into_talk(start, end, meanings)):
            chain, meanings, whole = [], [], False
        self.in_lobby |= any(isinstance(meaning, kinds.NewGame) for meaning in meanings)
        pieces = list(_parted_at_sign_offs(words, chain))
        if whole:
            return pieces or [Piece([], [])], end
        rest = places[chain[-1][0]] if chain else start
        end = self._end(rest)
        if any(token.symbol == ":" for token in self.tokens[rest:end]):  # all that follows a label belongs to it
            end = self._end(rest, whole_paragraph=True)
        return [*pieces, Piece(self.tokens[rest:end], None)], end

    def _runs_into_talk(self, start: int, end: int, meanings: list[Meaning]) -> bool:
        """Whether this is the "Please" of a wrapped "Please note that…"."""
        if end == len(self.tokens) or self.tokens[end].paragraph != self.tokens[end - 1].paragraph:
            return False
        open_ended = self.tokens[end - 1].symbol not in STOPS and not starts_line(self.tokens, start)
        return open_ended and all(isinstance(meaning, Aside) for meaning in meanings) and self._may_be_wrapped(end)

    def _may_be_wrapped(self, at: int) -> bool:
        """Whether the line that starts here may be there only because its first word did not fit on the one above."""
        token, above = self.tokens[at], self.tokens[at - 1]
        length = len(self.lines[above.line].rstrip()) + 1 + len(self.lines[token.line].split(maxsplit=1)[0])
        return token.paragraph == above.paragraph and length > self.widths[token.paragraph]

    def _was_wrapped(self, at: int) -> bool:
        return self._may_be_wrapped(at) and len(self.lines[self.tokens[at - 1].line]) > WRAPPED_LINE

    def _parts_sentences(self, at: int) -> bool:
        """Whether orders above a line break stand, although the line below it is not understood."""
        token, above = self.tokens[at], self.tokens[at - 1]
        if token.symbol in CARRIES_ON:
            return False
        if not self._may_be_wrapped(at):
            return True
        long_enough = at >= 2 and self.tokens[at - 2].line == above.line and self.tokens[at - 2].symbol not in STOPS
        return long_enough and not self.text[token.start].islower() and not token.cards


def _parted_at_sign_offs(words: list[Token], chain: list[Step]) -> Iterator[Piece]:
    """The lines under "Regards," are judged apart, since "Mrs White" may be who is writing."""
    start, meanings, closing = 0, list[Meaning](), False
    for end, found in chain:
        meanings += found
        closing |= found[0] in (Aside.THANKS, Aside.SIGN_OFF, Aside.SIGNED)
        if end == chain[-1][0] or (closing and starts_line(words, end)):
            yield Piece(words[start:end], meanings)
            start, meanings = end, []


def _verb(paragraph: str) -> str:
    return next((verb for verb in CHANNELS if re.match(verb, paragraph, re.IGNORECASE)), "dispute")


def _may_be_asked(meanings: list[Meaning]) -> bool:
    """ "Plum with the rope?" and "Can I stay?" are orders. "Accuse?" and "Peacock, then?" are doubts."""
    orders = [meaning for meaning in meanings if isinstance(meaning, kinds.BaseOrder)]
    if any(isinstance(order, kinds.Accuse | kinds.Confirm) for order in orders) or Aside.YES in meanings:
        return False
    suggests = any(isinstance(order, kinds.Suggest) and order.suspect and order.weapon for order in orders)
    return suggests or Aside.REQUEST in meanings or orders == [kinds.Rematch()] or not (orders or Aside.NO in meanings)
