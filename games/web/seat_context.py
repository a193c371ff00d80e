"""What one player, or a spectator, finds at a game. Pages and the API read this and nothing else."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import msgspec
from django.db.models import Q
from django.utils import timezone

from games import store
from games.display.briefing import Briefing, brief
from games.models import Clock, Game, Hold, Player, Question
from games.orders.kinds import TurnOrders
from games.play.live_game import Plan
from games.rules.view import SeatView
from games.services.clocks.deadlines import is_paused
from games.wording import words_for
from games.words import Words


@dataclass
class SeatContext:
    game: Game
    player: Player | None = None

    @cached_property
    def view(self) -> SeatView:
        return store.view(self.game, self.player.seat.suspect if self.player else None)

    @cached_property
    def roster(self) -> store.Roster:
        return store.roster(self.game)

    @cached_property
    def names(self) -> dict[str, str]:
        return dict(self.roster.names)

    @cached_property
    def words(self) -> Words:
        return words_for(self.roster, self.player, on_page=True)

    @cached_property
    def briefing(self) -> Briefing:
        return brief(self.view, self.names)

    @cached_property
    def plan(self) -> TurnOrders | None:
        plan: Plan | None = msgspec.convert(self.player.seat.plan, Plan | None) if self.player else None
        return plan.orders if plan else None

    @cached_property
    def questions(self) -> list[Question]:
        """The newest first."""
        return self.roster.questions_to(self.player) if self.player else []

    @cached_property
    def holds(self) -> list[Hold]:
        return list(self.game.holds.filter(Q(ends=None) | Q(ends__gt=timezone.now())).order_by("id"))

    @property
    def paused(self) -> bool:
        return is_paused(self.holds) and not self.view.table.over

    @cached_property
    def clocks(self) -> list[Clock]:
        """Those that the table is waiting on."""
        return list(self.game.clocks.filter(binding=True).order_by("id"))

    def deadline_of(self, suspect: str) -> datetime | None:
        """When the stand-in acts for that seat: on its turn, or on a card that the table is waiting for."""
        seat = self.roster.seats[suspect]
        return min((c.due_at for c in self.clocks if c.seat_id == seat.id and c.due_at), default=None)
