"""The full state of a game, secrets included: a deal and the events since."""

from collections.abc import Iterable
from functools import reduce

import msgspec
from msgspec.structs import replace

from games.rules import chance
from games.rules.cards import DUMMY, Edition
from games.rules.deal import Deal
from games.rules.events import Event, Rewound, in_force
from games.rules.options import Options
from games.rules.table import Table, Turn, fold
from games.rules.view import SeatView, Solution


class Game(msgspec.Struct, frozen=True):
    deal: Deal
    start: Table
    events: tuple[Event, ...]  # rewound ones too
    table: Table

    @property
    def n(self) -> int:
        return self.events[-1].n if self.events else 0

    def after(self, events: Iterable[Event]) -> "Game":
        """The game with these numbered events added."""
        new = tuple(events)
        history = self.events + new
        if Rewound in map(type, new):
            return replace(self, events=history, table=reduce(fold, in_force(history), self.start))
        return replace(self, events=history, table=reduce(fold, new, self.table))

    def until(self, n: int) -> "Game":
        """The game as it stood after event `n`."""
        if n >= self.n:
            return self
        return Game(self.deal, self.start, (), self.start).after(event for event in self.events if event.n <= n)

    def view(self, seat: str | None) -> SeatView:
        """What one seat may know; with None, what a spectator may. This is the only way out for a secret."""
        deal, over = self.deal, self.table.over
        hand = deal.hands[seat] if seat else ()
        return SeatView(
            seat=seat,
            start=self.start,
            table=self.table,
            hand=hand,
            events=tuple(e for e in self.events if (audience := e.audience) is None or seat in audience),
            card_order=tuple(chance.shuffled(deal.seed, f"default:{seat}", hand)),
            fingerprint=chance.fingerprint(deal.seed),
            arranged=deal.setup is not None,
            solution=Solution(deal.envelope, deal.hands, deal.seed) if over else None,
        )


def lay_table(edition: Edition, options: Options, deal: Deal) -> Game:
    """A game with no events yet."""
    seats = tuple(holder for holder in deal.hands if holder != DUMMY)
    table = Table(
        edition=edition,
        options=options,
        hand_sizes={holder: len(hand) for holder, hand in deal.hands.items()},
        seats=seats,
        face_up=deal.face_up,
        tokens=deal.tokens,
        weapons=deal.weapons,
        turn=Turn(seats[0], 0, 0, over=True),
    )
    return Game(deal, table, (), table)
