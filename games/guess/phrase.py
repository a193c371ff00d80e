"""A stretch of a reply, with what the classifiers and the cues make of it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from games.guess import features
from games.guess.expected import expected
from games.guess.language import ASIDE, DROPPED, NAMES, Language, language
from games.guess.names import read_loosely
from games.guess.situation import Situation
from games.orders.grammar.phrases import count
from games.orders.names import read_words
from games.orders.tokens import CARDS, PLAYER, PUNCTUATION, Token, typed

CLOSING = re.compile(r"[^\w\s]*(?:[^\S\n]+[^\w\s]+)*")  # the brackets and emoji after a last word


@dataclass(frozen=True, eq=False)
class Name:
    """A card, a player, a square or a way to move, where it was named."""

    token: Token
    word: str
    roles: dict[str, float]
    phrase: "Phrase"

    @property
    def value(self) -> str:
        return self.token.cards[0] if self.token.cards else self.word


@dataclass(eq=False)
class Phrase:
    source: str
    tokens: list[Token]
    language: Language
    in_play: bool
    expected: Mapping[str, float]

    def part(self, start: int, end: int | None = None) -> "Phrase":
        return Phrase(self.source, self.tokens[start:end], self.language, self.in_play, self.expected)

    @property
    def text(self) -> str:
        return typed(self.source, self.tokens)

    @property
    def end(self) -> int:
        closing = CLOSING.match(self.source, self.tokens[-1].end)
        return closing.end() if closing else self.tokens[-1].end

    @cached_property
    def said(self) -> list[tuple[Token, str]]:
        plain = self.language.plain
        return [(token, plain(token.symbol)) for token in self.tokens if token.symbol not in self.language.ignored]

    @cached_property
    def words(self) -> list[str]:
        return [word for _, word in self.said]

    @cached_property
    def odds(self) -> dict[str, float]:
        """How likely each purpose is."""
        purposes = self.language.purposes_in_play if self.in_play else self.language.purposes_in_lobby
        return purposes.odds(features.of_sentence(self.words, self.language.common), self.expected)

    @cached_property
    def purpose(self) -> str:
        return max(self.odds, key=self.odds.__getitem__) if self.length else "chat"

    def chance(self, *purposes: str) -> float:
        return sum(self.odds.get(purpose, 0.0) for purpose in purposes) if self.length else float("chat" in purposes)

    @cached_property
    def length(self) -> int:
        return sum(word not in PUNCTUATION for word in self.words)

    @cached_property
    def names(self) -> list[Name]:
        words = self.words[:-1] if self.words[-1:] == ["."] else self.words
        excluded = {self.tokens[end].start for _, end in self.spans("excluding")}  # too grave to leave to chance
        return [
            Name(token, word, self._roles(words, at, token.start in excluded), self)
            for at, (token, word) in enumerate(self.said)
            if word in NAMES
        ]

    def _roles(self, words: list[str], at: int, excluded: bool) -> dict[str, float]:
        return defaultdict(float, {DROPPED: 1.0}) if excluded else self.language.roles.odds(features.of_name(words, at))

    @property
    def plays_a_card(self) -> bool:
        return any(name.word in CARDS and name.roles[ASIDE] < 0.15 for name in self.names)

    @property
    def cards(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(token.cards[0] for token in self.tokens if token.symbol in CARDS))

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(token.cards[0] for token in self.tokens if token.symbol == PLAYER))

    def has(self, *symbols: str) -> bool:
        return {token.symbol for token in self.tokens}.issuperset(symbols)

    @cached_property
    def symbols(self) -> str:
        return "".join(f"{token.symbol} " for token in self.tokens)

    def says(self, cue: str) -> bool:
        return bool(self.language.cue(cue).search(self.symbols))

    def means(self, cue: str) -> bool:
        """Like `says`, but through slips and words that are alike."""
        return self.says(cue) or bool(self.language.cue(cue).search("".join(f"{word} " for word in self.words)))

    def says_only(self, cue: str) -> bool:
        """Whether nothing but names is left without the cue."""
        return NAMES.issuperset(self.language.cue(cue).sub("", self.symbols).split())

    def spans(self, cue: str) -> Iterator[tuple[int, int]]:
        """Where a cue starts and ends, counted in tokens."""
        for found in self.language.cue(cue).finditer(self.symbols):
            yield self._index[found.start()], self._index[found.end()]

    def values(self, cue: str) -> dict[str, str]:
        """The named parts of a cue's first match, as they were typed."""
        found = self.language.cue(cue).search(self.symbols)
        spans = {name: found.span(name) for name, words in found.groupdict().items() if words} if found else {}
        return {name: self.part(self._index[a], self._index[b]).text for name, (a, b) in spans.items()}

    def number(self, typed: str) -> int | None:
        return count(self.language.lexicon.in_english(typed).lower())

    @cached_property
    def _index(self) -> dict[int, int]:
        return {0: 0} | {space.end(): at for at, space in enumerate(re.finditer(" ", self.symbols), 1)}


def phrase_of(text: str, situation: Situation, loosely: bool = True) -> Phrase:
    tongue, vocabulary = language(situation.language), situation.vocabulary
    tokens = read_loosely(text, vocabulary, tongue) if loosely else read_words(text, vocabulary)
    return Phrase(text, tokens, tongue, situation.role == "player", expected(situation))
