"""How one language is typed, and what its words are in the grammar's English. Read from its folder when needed."""

import re
import tomllib
from collections.abc import Callable, Mapping
from functools import cache, cached_property

import msgspec

from games.rules.card_names import APOSTROPHES, fold
from games.words.folders import ENGLISH, FOLDER, read_toml
from games.words.signs import signs

WORD = re.compile(rf"[^\W\d_]+(?:[{APOSTROPHES}][^\W\d_]*)*")
MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905


class OrdersFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    elisions: str = ""  # what is a word of its own before an apostrophe
    also_written: dict[str, str] = {}  # a letter, and what people type who lack it
    titles: str = ""
    before_a_name: str = ""
    before_a_quoted_name: str = ""
    ordinary: str = ""  # words that are no typo for a card
    day_first: bool = False
    no_card: str = ""  # phrases in which a card's name is an ordinary word
    everyday: dict[str, str] = {}
    parts: dict[str, str] = {}
    orders: dict[str, str | list[str]] = {}
    dates: dict[str, str] = {}
    places: dict[str, str] = {}


class Lexicon:
    """English, which the grammar is written in, has only its everyday names here."""

    def __init__(self, code: str) -> None:
        self.code, self.folder = code, FOLDER / code / "reader"
        self.file = file = read_toml(self.folder / "orders.toml", OrdersFile)
        self._elided = re.compile(rf"(?i)(?:{'|'.join(file.elisions.split()) or '(?!)'})[{APOSTROPHES}]")
        self.titles, self.before_a_name, self.before_a_quoted_name = (
            frozenset(self.split(words)) for words in (file.titles, file.before_a_name, file.before_a_quoted_name)
        )

    def pieces(self, word: str) -> list[str]:
        """ "qu'Ann" is two words."""
        elided = self._elided.match(word)
        return list(filter(None, (elided[0], word[elided.end() :]))) if elided else [word]

    def split(self, text: str) -> list[str]:
        return [word for typed in text.split() for piece in self.pieces(typed) for word in fold(piece).split()]

    def folded(self, notation: str) -> str:
        """Data is written as the language is, and compared as replies are. Capitals stand for classes of word."""
        if self.code == ENGLISH:
            return notation
        notation = re.sub(r"(?<=[^\W\d_])-(?=[^\W\d_])", " ", notation)
        return WORD.sub(lambda word: self._folded_word(word[0]), notation)

    def _folded_word(self, word: str) -> str:
        return " ".join(piece if re.fullmatch("[A-Z]", piece) else fold(piece) for piece in self.pieces(word))

    def spellings(self, text: str) -> set[str]:
        return {text, text.lower().translate(str.maketrans(self.file.also_written))}

    @cached_property
    def _written(self) -> frozenset[str]:
        if self.code == ENGLISH:
            return frozenset()
        file = self.file
        said = [*file.parts.values(), *file.dates.values(), file.ordinary]
        said += (each if isinstance(each, str) else " ".join(each) for each in file.orders.values())
        words = tomllib.loads((self.folder / "words.toml").read_text("utf-8"))
        said += (words["safe"], words["ignored"], *words["alike"].values(), *words["cues"].values())
        said += (re.sub(r"(?m)^[#\[].*", "", path.read_text("utf-8")) for path in self.folder.glob("*.txt"))
        return frozenset(WORD.findall(re.sub(r"\w+=|\{\w+\}|\b[A-Z]\b", " ", " ".join(said)).lower()))

    @cached_property
    def words(self) -> frozenset[str]:
        """All that the folder uses. None of them is a typo for something else."""
        return frozenset(self.split(" ".join(self._written)))

    @cached_property
    def respelt(self) -> Mapping[str, list[str]]:
        """ "jai" for "j'ai", and "wuerfeln" for "würfeln"."""
        others = {fold(other): self.split(word) for word in sorted(self._written) for other in self.spellings(word)}
        return {other: words for other, words in others.items() if other not in self.words}

    def table(self, entries: Mapping[str, str]) -> dict[tuple[str, ...], str]:
        """Each of an entry's phrases, with its key."""
        return {
            tuple(self.split(spelling)): key
            for key, phrases in entries.items()
            for phrase in phrases.split(",")
            for spelling in self.spellings(phrase)
        }

    @cached_property
    def everyday(self) -> dict[tuple[str, ...], str]:
        return self.table(self.file.everyday)

    @cached_property
    def dates(self) -> dict[tuple[str, ...], str]:
        return self.table(self.file.dates)

    @cached_property
    def no_card(self) -> frozenset[tuple[str, ...]]:
        return frozenset(self.table({"": self.file.no_card})) - {()}

    def is_month(self, word: str) -> bool:
        return self.dates.get((fold(word),)) in MONTHS

    def in_english(self, typed: str) -> str:
        """A date or a number, word for word."""
        if not self.dates:
            return typed
        typed = re.sub(r"\b(\d\d?)[/.](\d\d?)(?:[/.](?:20)?(\d\d))?\b(?![/.]\d)", self._in_figures, typed)
        words = [word for piece in typed.split() for word in self._date_words(piece)]
        return _replaced(words, self.dates.get)

    def _date_words(self, piece: str) -> list[str]:
        if day := re.fullmatch(r"(\d\d?)(?:\.|[^\W\d]{1,3})?,?", piece):  # "3.", "1er"
            return [day[1]]
        return [piece] if piece[0].isdigit() else self.split(piece)

    def _in_figures(self, date: re.Match[str]) -> str:
        if not (self.file.day_first and 1 <= int(date[2]) <= len(MONTHS)):
            return date[0]
        return f"{date[1]} {MONTHS[int(date[2]) - 1]} {f'20{date[3]}' if date[3] else ''} "

    def date_said(self, english: str) -> str:
        """The other way, to read a date back to whoever typed it."""
        said = {tuple(key.split()): words.split(",")[0] for key, words in self.file.dates.items() if not key.isdigit()}
        return _replaced(re.sub(r"(?<=\d)th\b", "", english).lower().split(), said.get) if said else english

    def place(self, typed: str) -> str:
        return self.table(self.file.places).get(tuple(self.split(typed)), typed)


def _replaced(words: list[str], other: Callable[[tuple[str, ...]], str | None]) -> str:
    """The longest phrase first. A word with no entry stays."""
    said, at = [], 0
    while at < len(words):
        end = next((end for end in range(at + 4, at, -1) if other(tuple(words[at:end])) is not None), None)
        said.append(other(tuple(words[at:end])) if end else words[at])
        at = end or at + 1
    return " ".join(filter(None, said))


@cache
def lexicon(code: str) -> Lexicon:
    """A language with no reader of its own is read as English, with its names for the cards."""
    return Lexicon(code) if code in signs() else lexicon(ENGLISH)
