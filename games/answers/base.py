"""What an answer is made from, and what it is made of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from games.deduction import Notebook, notebook
from games.display.briefing import Briefing, brief
from games.orders.kinds import Ask, TurnOrders
from games.rules.events import Event, in_force
from games.rules.view import SeatView
from games.words import Message, Words, gettext


@dataclass(frozen=True)
class Standpoint:
    """A seat's view, and the little else that is its own or public."""

    view: SeatView
    plan: TurnOrders | None = None
    question: Message | None = None  # of ours, still open
    paused: bool = False
    later: tuple[TurnOrders, ...] = ()  # the rest of the plan

    @cached_property
    def notebook(self) -> Notebook:
        return notebook(self.view, {})

    @cached_property
    def briefing(self) -> Briefing:
        return brief(self.view, {}, self.notebook.left)

    @cached_property
    def events(self) -> Sequence[Event]:
        """Those that no rewind has undone, the latest first."""
        return in_force(self.view.events)[::-1]

    def seats_in(self, ask: Ask) -> tuple[str, ...]:
        """A player may be named as a person or as their suspect."""
        return tuple(seat for seat in dict.fromkeys((*ask.seats, *ask.cards)) if seat in self.view.table.seats)


class AnswerLine(Message):
    """One sentence of an answer. Each subject is a subclass with its `sentences`, of which `case` picks one."""

    case: str
    cards: tuple[str, ...] = ()  # or squares
    seats: tuple[str, ...] = ()
    number: int = 0
    items: tuple[Message, ...] = ()

    sentences: ClassVar[Mapping[str, str]]

    def template(self, words: Words) -> str:
        return gettext(self.sentences[self.case])


class AnswerLines(Message):
    """Whole messages, each on a line of its own."""

    parts: tuple[Message, ...]

    def say(self, words: Words) -> str:
        return "\n".join(map(words, self.parts))
