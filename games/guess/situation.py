"""What goes into the reader, and what comes out."""

from dataclasses import dataclass, field
from typing import Literal

from games.orders import Order, Reading, TurnOrders, Vocabulary
from games.orders import kinds as o
from games.rules.view import SeatView

Orders = tuple[Order, ...]


@dataclass(frozen=True)
class Situation:
    """All that the reader may know: nothing that the writer does not."""

    vocabulary: Vocabulary
    view: SeatView | None = None  # None for somebody with no seat in a game that has begun
    name: str = ""  # the writer's
    role: Literal["player", "guest", "stranger"] = "player"  # a guest is in a lobby, and a stranger in no game
    hosts: bool = False
    joined: bool = False  # a guest who has said yes
    plan: TurnOrders | None = None
    later: tuple[TurnOrders, ...] = ()  # the rest of the plan
    asked: Orders | None = None  # what a yes would play, if the reply answers an open question
    offered: bool = False  # that question is a guess of ours
    choices: tuple[Orders, ...] = ()  # that question is a numbered list

    @property
    def language(self) -> str:
        return self.vocabulary.language

    @property
    def offered_a_move(self) -> bool:
        """If so, a card or two in the reply amend that."""
        return self.offered and any(isinstance(order, o.PlayOrder) for order in self.asked or ())

    @property
    def accusation(self) -> o.Accuse | None:
        """The one that we have asked about."""
        return next((order for order in self.asked or () if isinstance(order, o.Accuse)), None)


@dataclass(frozen=True)
class Understanding:
    reading: Reading = field(default_factory=Reading)  # to be obeyed now
    offer: Orders = ()  # to be obeyed after a yes
    taken_up: bool = False  # the reading is our offer, accepted or amended
    later: bool = False  # the writer means to answer another time
    written_in: str | None = None  # another of our languages than the writer's own
    or_accusing: o.Accuse | None = None  # the words were those of an accusation, and a suggestion is offered


@dataclass(frozen=True)
class Guess:
    orders: Orders = ()
    sure: bool = False  # enough to be obeyed unasked
