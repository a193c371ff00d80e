"""What one player, or a spectator, finds at a game. Pages and the API read this and nothing else."""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property

import msgspec

from games import store
from games.display.briefing import Briefing, brief
from games.models import Game, Hold, Player, Question
from games.play.live_game import Plan
from games.rules.view import SeatView
from games.services.clocks.deadlines import is_paused
from games.services.gameplay.handlers import Seated, Sender
from games.wording import GameWords, speak, words_for


class SeatContext:
    def __init__(self, game: Game, player: Player | None = None) -> None:
        self.game, self.player = game, player

    @classmethod
    def after(cls, sender: Sender) -> "SeatContext":
        """The game as a seat's orders have left it, with nothing read again."""
        assert isinstance(sender, Seated)
        speak(sender.player.chosen_language)  # they may just have changed it
        here = cls(sender.locked.row, sender.player)
        here.roster = sender.locked.roster
        return here

    @cached_property
    def roster(self) -> store.Roster:
        return store.roster(self.game)

    @cached_property
    def view(self) -> SeatView:
        return self.roster.view(self.player.seat.suspect if self.player else None)

    @cached_property
    def names(self) -> dict[str, str]:
        return dict(self.roster.names)

    @cached_property
    def words(self) -> GameWords:
        return words_for(self.roster, self.player, on_page=True)

    @cached_property
    def briefing(self) -> Briefing:
        return brief(self.view, self.names)

    @cached_property
    def plan(self) -> Plan | None:
        plan: Plan | None = msgspec.convert(self.player.seat.plan, Plan | None) if self.player else None
        return plan

    @property
    def question(self) -> Question | None:
        """The newest, which is the one that a yes would answer."""
        return next(iter(self.roster.questions_to(self.player)), None) if self.player else None

    @property
    def holds(self) -> list[Hold]:
        return self.roster.holds

    @property
    def paused(self) -> bool:
        return is_paused(self.holds) and not self.view.table.over

    def deadline_of(self, suspect: str) -> datetime | None:
        """When the stand-in acts for that seat: on its turn, or on a card that the table is waiting for."""
        seat = self.roster.seats[suspect]
        return min(
            (c.due_at for c in self.roster.clocks if c.binding and c.seat_id == seat.id and c.due_at), default=None
        )

    def causes(self, own_events: Iterable[int]) -> dict[int, str]:
        """Who or what played these events. Ask only of the reader's own: a cause tells who has a plan."""
        return dict(self.game.events.filter(n__in=own_events).values_list("n", "cause"))
