"""A game together with how each seat is being played, and what there is to tell the players."""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from games.orders.kinds import TurnOrders
from games.play.messages import PlayPrompt, WholeTurn
from games.rules.actions import Action, ShowCard
from games.rules.events import Event
from games.rules.referee import judge
from games.rules.state import Game
from games.rules.table import Debt
from games.rules.view import SeatView
from games.words import Message, Reason

Cause = Literal["person", "plan", "bot", "stand_in", "default", "moderator", "clock", "deal"]


class Plan(msgspec.Struct, frozen=True):
    orders: TurnOrders  # for the next turn, or several if the walk is long
    made: int  # the last event before it was sent
    walked: int = 0  # the last event of its latest turn
    later: tuple[TurnOrders, ...] = ()

    @property
    def turns(self) -> tuple[TurnOrders, ...]:
        return self.orders, *self.later

    @property
    def says(self) -> WholeTurn:
        return WholeTurn(self.orders, self.later)

    def after_turn(self, rest: TurnOrders | None, n: int) -> "Plan | None":
        """What is left once a turn has been played, up to event `n`, with `rest` of it still to do."""
        turns = (rest, *self.later) if rest else self.later
        return Plan(turns[0], self.made, n, turns[1:]) if turns else None


class Remark(msgspec.Struct, frozen=True):
    """A private word to one seat, which rides in its next mail."""

    seat: str
    says: Message


class SeatControl(msgspec.Struct, frozen=True, kw_only=True):
    bot: str | None = None  # its level
    absent: bool = False
    auto: bool | None = None  # None: only once eliminated
    manual: bool = False
    prefers: tuple[str, ...] = ()
    plan: Plan | None = None
    last_turn_end: int = 0  # turn orders that answer anything older are stale


class LiveGame(msgspec.Struct, frozen=True):
    game: Game
    controls: Mapping[str, SeatControl]
    causes: tuple[tuple[Event, Cause], ...] = ()  # the events since it was loaded
    remarks: tuple[Remark, ...] = ()
    questions: Mapping[str, PlayPrompt] = {}
    released: int = 0  # in rounds: the last event before the latest round began to play

    @property
    def contenders(self) -> tuple[str, ...]:
        """The people's seats that can still win."""
        return tuple(seat for seat in self.game.table.in_play if not self.controls[seat].bot)

    @property
    def asleep(self) -> bool:
        contenders = self.contenders
        return not self.game.table.over and bool(contenders) and all(self.controls[s].absent for s in contenders)

    def view(self, seat: str) -> SeatView:
        """As the seat's people have it."""
        return self.game.view(seat).for_people(self.controls[seat].prefers)

    def shows_by_itself(self, seat: str) -> bool:
        control = self.controls[seat]
        auto = seat in self.game.table.out if control.auto is None else control.auto
        return bool(auto or self.game.table.options.in_rounds or control.bot or control.absent or not self.contenders)

    def after(self, events: tuple[Event, ...], cause: Cause) -> "LiveGame":
        return replace(self, game=self.game.after(events), causes=self.causes + tuple((e, cause) for e in events))

    def act(self, action: Action, cause: Cause) -> "LiveGame | Reason":
        ruling = judge(self.game, action)
        return ruling if isinstance(ruling, Reason) else self.after(ruling, cause)

    def must(self, action: Action, cause: Cause) -> "LiveGame":
        """Play an action that is known to be legal."""
        after = self.act(action, cause)
        if isinstance(after, Reason):
            raise AssertionError(f"{type(action).__name__} was refused: {after.code}")
        return after

    def show_default(self, debt: Debt) -> "LiveGame":
        return self.must(ShowCard(debt.holder, debt.to, self.view(debt.holder).default_card(debt)), "default")

    def with_control(self, seat: str, **changes: Any) -> "LiveGame":
        return replace(self, controls={**self.controls, seat: replace(self.controls[seat], **changes)})

    def tell(self, seat: str, says: Message) -> "LiveGame":
        return replace(self, remarks=(*self.remarks, Remark(seat, says)))

    def ask(self, seat: str, question: PlayPrompt) -> "LiveGame":
        return replace(self, questions={**self.questions, seat: question})
