"""An edition: its cards, their names and its board, as read from one TOML file."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

import msgspec

from games.rules.board import Board
from games.words import language
from games.words.folders import Naming, names_in

Triple = tuple[str, str, str]  # always suspect, weapon, room
Kind = Literal["suspect", "weapon", "room"]
KINDS: tuple[Kind, ...] = ("suspect", "weapon", "room")
Lines = dict[str, tuple[str, ...]]  # for each thing that a story says, the ways to say it
DUMMY = "dummy"  # the third hand of a two-seat game
VICTIM, CORRIDOR = "#victim", "#corridor"  # they may stand in a sentence where a card's id does


class Card(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: str
    name: str
    short: str = ""  # for lists; the name, if left out
    nicknames: tuple[str, ...] = ()


class Suspect(Card, frozen=True, kw_only=True):
    colour: str
    start: str


class Room(Card, frozen=True, kw_only=True):
    mark: str  # its character on the board
    passage: str | None = None


class StoryFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    lines: Lines = {}
    cards: dict[str, Lines] = {}


class Translation(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An edition's own names and story in one language."""

    title: str = ""
    victim: Naming | None = None
    cards: dict[str, Naming] = {}  # by id
    story: StoryFile = msgspec.field(default_factory=StoryFile)


NO_TRANSLATION = Translation()


class EditionFile(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    title: str
    victim: str = "Mr Boddy"
    board: str
    suspects: tuple[Suspect, ...]
    weapons: tuple[Card, ...]
    rooms: tuple[Room, ...]
    story: StoryFile = msgspec.field(default_factory=StoryFile)
    languages: dict[str, Translation] = {}


@dataclass(frozen=True, eq=False)
class Edition:
    """Its fields are as the file has them. Its methods name things in the reader's language."""

    source: str  # the file's text, which a game stores
    title: str
    victim: str
    cards: Mapping[str, Card]
    suspects: tuple[str, ...]  # in playing order
    weapons: tuple[str, ...]
    rooms: tuple[str, ...]
    colours: Mapping[str, str]
    starts: Mapping[str, str]
    board: Board
    story: StoryFile  # its own words, if it has any
    languages: Mapping[str, Translation]

    @cached_property
    def decks(self) -> Mapping[Kind, tuple[str, ...]]:
        return {"suspect": self.suspects, "weapon": self.weapons, "room": self.rooms}

    @cached_property
    def kinds(self) -> Mapping[str, Kind]:
        return {card: kind for kind, deck in self.decks.items() for card in deck}

    def naming(self, card: str, code: str) -> Naming:
        """The edition's own for that language, else the language's for a card of that name, else the file's."""
        own = self.languages.get(code, NO_TRANSLATION)
        if card == VICTIM:
            return own.victim or names_in(code).names.get(self.victim) or Naming(self.victim)
        if card == CORRIDOR:
            return names_in(code).names.get("corridor") or Naming("corridor")
        written = self.cards[card]
        return own.cards.get(card) or names_in(code).names.get(written.name) or Naming(written.name, written.short)

    def called(self, card: str, code: str) -> tuple[str, ...]:
        """Every name by which that language knows it."""
        naming = self.naming(card, code)
        return tuple(filter(None, (naming.name, naming.short, *naming.nicknames)))

    def name(self, card: str) -> str:
        return self.naming(card, language()).name

    def short(self, card: str) -> str:
        naming = self.naming(card, language())
        return naming.short or naming.name

    def form(self, place: str, style: str) -> str:
        """A card, the victim or a square as it stands in a sentence: "the Rope", "au Salon"."""
        code, kind = language(), self.kinds.get(place) or {VICTIM: "victim", CORRIDOR: "room"}.get(place, "square")
        return names_in(code).form(Naming(place) if kind == "square" else self.naming(place, code), kind, style)

    @property
    def heading(self) -> str:
        """Its title."""
        code = language()
        own = self.languages.get(code, NO_TRANSLATION).title
        return own or names_in(code).names.get(self.title, Naming(self.title)).name

    def the(self, card: str) -> str:
        """The card as it stands in an English order: "Plum", "the Rope"."""
        short = self.cards[card].short or self.cards[card].name
        return short if self.kinds[card] == "suspect" else f"the {short}"

    def in_order(self, cards: Iterable[str]) -> tuple[str, ...]:
        wanted = set(cards)
        return tuple(card for card in self.cards if card in wanted)

    def is_triple(self, cards: tuple[str, ...]) -> bool:
        return tuple(map(self.kinds.get, cards)) == KINDS


@lru_cache(maxsize=32)
def parse_edition(source: str) -> Edition:
    """Judges nothing beyond the file's shape, so that a stricter check never shuts out a stored game."""
    file = msgspec.convert(tomllib.loads(source), EditionFile)
    passages = {a: b for r in file.rooms if r.passage for a, b in ((r.id, r.passage), (r.passage, r.id))}
    rows = tuple("".join(line.split()) for line in file.board.splitlines() if line.strip())
    return Edition(
        source=source,
        title=file.title,
        victim=file.victim,
        cards={card.id: card for card in (*file.suspects, *file.weapons, *file.rooms)},
        suspects=tuple(card.id for card in file.suspects),
        weapons=tuple(card.id for card in file.weapons),
        rooms=tuple(card.id for card in file.rooms),
        colours={card.id: card.colour for card in file.suspects},
        starts={card.id: card.start.strip().upper() for card in file.suspects},
        board=Board(rows, {room.mark: room.id for room in file.rooms}, passages),
        story=file.story,
        languages=file.languages,
    )
