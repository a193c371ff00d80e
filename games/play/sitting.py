"""A game together with how each seat is being played, and what there is to tell the players."""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from games.orders.kinds import Order, TurnOrders
from games.rules.actions import Action, ShowCard
from games.rules.events import Event
from games.rules.referee import referee
from games.rules.refusal import Refusal
from games.rules.state import Game
from games.rules.table import Debt

Cause = Literal["person", "plan", "bot", "stand_in", "default", "moderator", "clock", "deal"]


class Plan(msgspec.Struct, frozen=True):
    orders: TurnOrders
    made: int  # the last event before it was sent
    walked: int = 0  # the last event of its latest turn


class Question(msgspec.Struct, frozen=True, omit_defaults=True):
    """Something that we asked, and what the answer would set going."""

    code: str
    text: str
    on_yes: tuple[Order, ...] = ()
    draft: tuple[Order, ...] = ()  # what one more card would complete


class Remark(msgspec.Struct, frozen=True):
    """A private word to one seat, which rides in its next mail."""

    seat: str
    text: str


class Chair(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    bot: str | None = None  # its level
    absent: bool = False
    auto: bool | None = None  # None: only once eliminated
    manual: bool = False
    plan: Plan | None = None
    last_turn_end: int = 0  # turn orders that answer anything older are stale


class Sitting(msgspec.Struct, frozen=True):
    game: Game
    chairs: Mapping[str, Chair]
    causes: tuple[tuple[Event, Cause], ...] = ()  # the events of this sitting
    remarks: tuple[Remark, ...] = ()
    questions: Mapping[str, Question] = {}

    @property
    def names(self) -> Mapping[str, str]:
        return {seat: chair.name for seat, chair in self.chairs.items()}

    @property
    def contenders(self) -> tuple[str, ...]:
        """The people's seats that can still win."""
        return tuple(seat for seat in self.game.table.in_play if not self.chairs[seat].bot)

    @property
    def asleep(self) -> bool:
        contenders = self.contenders
        return not self.game.table.over and bool(contenders) and all(self.chairs[s].absent for s in contenders)

    def shows_by_itself(self, seat: str) -> bool:
        chair = self.chairs[seat]
        auto = seat in self.game.table.out if chair.auto is None else chair.auto
        return bool(auto or chair.bot or chair.absent or not self.contenders)

    def after(self, events: tuple[Event, ...], cause: Cause) -> "Sitting":
        return replace(self, game=self.game.after(events), causes=self.causes + tuple((e, cause) for e in events))

    def act(self, action: Action, cause: Cause) -> "Sitting | Refusal":
        ruling = referee(self.game, action)
        return ruling if isinstance(ruling, Refusal) else self.after(ruling, cause)

    def must(self, action: Action, cause: Cause) -> "Sitting":
        """Play an action that is known to be legal."""
        after = self.act(action, cause)
        if isinstance(after, Refusal):
            raise AssertionError(f"{type(action).__name__} was refused: {after.code}")
        return after

    def show_default(self, debt: Debt) -> "Sitting":
        return self.must(ShowCard(debt.holder, debt.to, self.game.view(debt.holder).default_card(debt)), "default")

    def with_chair(self, seat: str, **changes: Any) -> "Sitting":
        return replace(self, chairs={**self.chairs, seat: replace(self.chairs[seat], **changes)})

    def tell(self, seat: str, text: str) -> "Sitting":
        return replace(self, remarks=(*self.remarks, Remark(seat, text)))

    def ask(self, seat: str, question: Question) -> "Sitting":
        return replace(self, questions={**self.questions, seat: question})
