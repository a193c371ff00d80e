"""The notation that the grammar is written in.

go [to] (R | Q)     words in a row, an optional part, a choice; capitals are the classes in tokens.py
name=(...)          a part that the rule's function asks for
(...){1,4}          repetition, always bounded, which keeps reading linear
!(...)  &(...)      what must not come next, and what must
_   9   ^   $       any word, a word that starts with a digit, the start of a clause, the end
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from games.orders.kinds import Order
from games.orders.reading import Vocabulary
from games.orders.tokens import QUOTED, Token, typed
from games.words import Reason

ECHO = 60  # characters of a player's own words in a message
ATOM = re.compile(r"\w+=\(|[!&]\(|\{[\d,]+\}|\w+|\S")
ATOMS = {"(": "(?:", "[": "(?:", "]": ")?", ")": ")", "|": "|", "!(": "(?!", "&(": "(?=", "$": r"\Z"}
ATOMS |= {"_": r"(?:[^ ,.?:]+ )", "9": r"(?:\d\S* )", "^": r"(?:\A|(?<=[,.?:] ))"}


class Aside(Enum):
    """Words that are understood, but are no order by themselves."""

    FILLER = auto()
    REQUEST = auto()  # "could you": the question mark that follows is manners, not doubt
    YES = auto()
    NO = auto()
    RETRACTION = auto()
    INSTEAD = auto()
    NEXT_TURN = auto()
    AFTER_THAT = auto()
    THANKS = auto()  # which a name may follow
    SIGN_OFF = auto()  # which a name does follow
    SIGNED = auto()


@dataclass(frozen=True)
class Doubt:
    """Words that are understood, but call for a question."""

    reason: Reason
    draft: tuple[Order, ...] = ()
    excluded: tuple[str, ...] = ()


Meaning = Order | Aside | Doubt


@dataclass(frozen=True)
class Clause:
    """A stretch of words that fits a rule."""

    text: str
    vocabulary: Vocabulary
    tokens: list[Token]
    parts: dict[str, list[Token]]

    def part(self, name: str) -> list[Token]:
        return self.parts.get(name, [])

    def words(self, name: str) -> str:
        return " ".join(token.symbol for token in self.part(name))

    def typed(self, name: str) -> str:
        words = typed(self.text, self.part(name))
        return words[1:-1].strip() if self.words(name) == QUOTED else words

    def meant(self, name: str) -> str:
        """As typed, or in English if it was typed in another language."""
        part = self.part(name)
        return " ".join(token.meant for token in part) if all(token.meant for token in part) else self.typed(name)

    def is_one_line(self) -> bool:
        return self.tokens[0].line == self.tokens[-1].line


Builder = Callable[[Clause], Sequence[Meaning] | None]  # None: the words fit, but not their sense


@dataclass(frozen=True)
class Rule:
    notation: str
    build: Builder
    words: frozenset[str]
    open_ended: bool  # it ends in free text, which stops with its line if it can

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Compiling them all is slow, and many processes read no order."""
        return compile_pattern(self.notation)


def compile_pattern(notation: str) -> re.Pattern[str]:
    """A pattern over a sentence's symbols, each of which is followed by one space."""
    return re.compile("".join(map(_translate, ATOM.findall(notation))))


def with_parts(notation: str, parts: Mapping[str, str]) -> str:
    """In a language's files, `{name}` stands for another entry."""
    return re.sub(r"\{([a-z_]+)\}", lambda part: f"({with_parts(parts[part[1]], parts)})", notation)


def _translate(atom: str) -> str:
    if atom.endswith("=("):
        return f"(?P<{atom[:-2]}>"
    return ATOMS.get(atom) or (atom if atom.startswith("{") else f"(?:{re.escape(atom)} )")


class Rules(list[Rule]):
    def reads(self, notation: str, open_ended: bool = False) -> Callable[[Builder], Builder]:
        def add(build: Builder) -> Builder:
            words = frozenset(atom for atom in ATOM.findall(notation) if atom.isalpha() and atom.islower())
            self.append(Rule(notation, build, words, open_ended))
            return build

        return add

    def means(self, meaning: Meaning | tuple[Meaning, ...], notation: str) -> None:
        self.reads(notation)(lambda _: meaning if isinstance(meaning, tuple) else [meaning])


def echo(words: str) -> str:
    """A player's words in double quotes, which they cannot close."""
    words = re.sub('["“”„«»]', "'", " ".join(words.split()))
    return f'"{words if len(words) <= ECHO else words[: ECHO - 1] + "…"}"'
