"""One seat's knowledge. Mail, pages, JSON, bots and the solver get this and nothing more."""

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import msgspec
from msgspec.structs import replace

from games.rules import choices
from games.rules import events as e
from games.rules.cards import Edition, Triple
from games.rules.options import Options
from games.rules.table import Debt, Table


class Solution(msgspec.Struct, frozen=True):
    """What everyone learns at the end."""

    envelope: Triple
    hands: Mapping[str, tuple[str, ...]]
    seed: str


class Inquiry(msgspec.Struct, frozen=True):
    """A suggestion and its answers, as far as this seat knows them."""

    n: int
    seat: str
    cards: Triple
    passed: tuple[str, ...] = ()
    disprover: str | None = None
    card: str | None = None


@dataclass(frozen=True, kw_only=True)
class SeatView:
    seat: str | None  # None for a spectator
    start: Table
    table: Table
    hand: tuple[str, ...]
    events: tuple[e.Event, ...]  # rewound ones too: what was learned stays learned
    card_order: tuple[str, ...]  # the hand, in the secret order that picks a default card
    fingerprint: str
    arranged: bool
    solution: Solution | None
    planning: bool = False  # whatever orders it gives are a plan, so it is asked for no move
    prefers: tuple[str, ...] = ()  # the cards that it would rather show, in that order

    @property
    def me(self) -> str:
        """The seat, for code that no spectator reaches."""
        if self.seat is None:
            raise ValueError("a spectator has no seat")
        return self.seat

    @property
    def edition(self) -> Edition:
        return self.table.edition

    @property
    def options(self) -> Options:
        return self.table.options

    @property
    def place(self) -> str:
        return self.table.tokens[self.me]

    @property
    def step(self) -> choices.Step | None:
        step = choices.step_of(self.table, self.seat)
        return None if self.planning and step == "move" else step

    @property
    def between_rounds(self) -> bool:
        """The table waits for everyone's orders, and not for one seat's turn."""
        table = self.table
        return self.options.in_rounds and not table.over and choices.step_of(table, table.turn.seat) == "move"

    def for_people(self, prefers: Iterable[str] = ()) -> "SeatView":
        """In rounds, people never move live."""
        planning, prefers = self.options.in_rounds, tuple(prefers)
        return dataclasses.replace(self, planning=planning, prefers=prefers) if planning or prefers else self

    def looking_ahead(self, room: str | None) -> "SeatView":
        """For planning the turn after one that is to end in that room, or with None where the seat is."""
        table = self.table
        tokens = {**table.tokens, self.me: room or self.place}
        turn = replace(table.turn, over=True)
        ahead = replace(table, tokens=tokens, may_stay=table.may_stay - {self.me}, turn=turn, debts=())
        return dataclasses.replace(self, table=ahead)

    @property
    def dice(self) -> tuple[int, ...] | None:
        """This seat's roll, during its turn."""
        return self.table.turn.dice if self.step else None

    @cached_property
    def reach(self) -> Mapping[str, int]:
        """Where this seat can walk now, with the steps."""
        return choices.reach(self.table, self.me) if self.step else {}

    @property
    def passage(self) -> str | None:
        return choices.passage_for(self.table, self.me) if self.step else None

    @property
    def may_stay(self) -> bool:
        return bool(self.step) and choices.may_stay(self.table, self.me)

    @property
    def must_roll(self) -> bool:
        return bool(self.step) and choices.must_roll(self.table, self.me)

    @property
    def boxed_in(self) -> bool:
        return self.step == "move" and choices.boxed_in(self.table, self.me)

    @property
    def owed(self) -> tuple[Debt, ...]:
        """What this seat owes."""
        return tuple(debt for debt in self.table.debts if debt.holder == self.seat)

    def showable(self, debt: Debt) -> tuple[str, ...]:
        return tuple(card for card in debt.cards if card in self.hand)

    def default_card(self, debt: Debt) -> str:
        """One that it prefers, or the card that gives least away: one the suggester has seen, else one anyone has."""
        if preferred := next((card for card in self.prefers if card in debt.cards), None):
            return preferred
        cards = [card for card in self.card_order if card in debt.cards]
        return min(cards, key=lambda card: (debt.to not in self.shown.get(card, ()), card not in self.shown))

    @cached_property
    def _showings(self) -> tuple[e.Shown, ...]:
        return tuple(event for event in self.events if type(event) is e.Shown)

    @cached_property
    def seen(self) -> Mapping[str, str]:
        """Each card that this seat has been shown, and by whom."""
        return {event.card: event.seat for event in self._showings if event.to == self.seat}

    @cached_property
    def shown(self) -> Mapping[str, tuple[str, ...]]:
        """Each card that this seat has shown, and to whom."""
        shown: dict[str, tuple[str, ...]] = {}
        for event in self._showings:
            if event.seat == self.seat and event.to not in shown.get(event.card, ()):
                shown[event.card] = (*shown.get(event.card, ()), event.to)
        return shown

    @cached_property
    def cleared(self) -> frozenset[str]:
        """Cards held, seen or lying open: no reasoning is needed to know them innocent."""
        return frozenset((*self.hand, *self.seen, *self.table.face_up))

    @cached_property
    def inquiries(self) -> tuple[Inquiry, ...]:
        found: dict[int, Inquiry] = {}
        last = 0
        for event in self.events:
            if type(event) is e.Suggested:
                last = event.n
                found[last] = Inquiry(last, event.seat, event.cards)
            elif type(event) is e.Passed:
                found[last] = replace(found[last], passed=(*found[last].passed, event.seat))
            elif type(event) is e.Disproved:
                found[last] = replace(found[last], disprover=event.seat)
            elif type(event) is e.Shown:
                found[event.suggestion] = replace(found[event.suggestion], card=event.card)
        return tuple(found.values())

    @cached_property
    def envelope(self) -> Triple | None:
        if self.solution:
            return self.solution.envelope
        return next((event.cards for event in self.events if type(event) is e.Peeked), None)
