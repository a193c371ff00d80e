"""An edition: its cards, their names and its board, as read from one TOML file."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

import msgspec

from games.rules.board import Board

Triple = tuple[str, str, str]  # always suspect, weapon, room
Kind = Literal["suspect", "weapon", "room"]
KINDS: tuple[Kind, ...] = ("suspect", "weapon", "room")
Lines = dict[str, tuple[str, ...]]  # for each thing that a story says, the ways to say it
DUMMY = "dummy"  # the third hand of a two-seat game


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


class EditionFile(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    title: str
    victim: str = "Mr Boddy"
    board: str
    suspects: tuple[Suspect, ...]
    weapons: tuple[Card, ...]
    rooms: tuple[Room, ...]
    story: StoryFile = msgspec.field(default_factory=StoryFile)


@dataclass(frozen=True, eq=False)
class Edition:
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

    @cached_property
    def decks(self) -> Mapping[Kind, tuple[str, ...]]:
        return {"suspect": self.suspects, "weapon": self.weapons, "room": self.rooms}

    @cached_property
    def kinds(self) -> Mapping[str, Kind]:
        return {card: kind for kind, deck in self.decks.items() for card in deck}

    def name(self, card: str) -> str:
        return self.cards[card].name

    def short(self, card: str) -> str:
        return self.cards[card].short or self.cards[card].name

    def the(self, card: str) -> str:
        """The card as it stands in an order: "Plum", "the Rope"."""
        return self.short(card) if self.kinds[card] == "suspect" else f"the {self.short(card)}"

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
    )
