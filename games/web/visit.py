"""What one player, or a spectator, finds at a game. Pages and the API read this and nothing else."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import msgspec

from games import store
from games.display.briefing import Briefing, brief
from games.mailmarks import KEY_ALPHABET
from games.models import Clock, Game, Hold, Pending, Player
from games.orders.kinds import TurnOrders
from games.play.sitting import Plan
from games.rules.view import SeatView
from games.services import clocks, playing


def clean_key(key: str) -> str:
    """Keys are read in any letter case. Anything else matches nothing, and never reaches the database."""
    return key.lower() if set(key.lower()) <= set(KEY_ALPHABET) else ""


def find_player(link_key: str) -> Player | None:
    players = Player.objects.select_related("game__secret", "game__host__person", "seat", "address__person")
    return players.filter(link_key=clean_key(link_key), left="").exclude(game__status=Game.Status.LOBBY).first()


@dataclass
class Visit:
    game: Game
    player: Player | None = None

    @cached_property
    def view(self) -> SeatView:
        return store.view(self.game, self.player.seat.suspect if self.player else None)

    @cached_property
    def company(self) -> store.Company:
        return store.company(self.game)

    @cached_property
    def names(self) -> dict[str, str]:
        return dict(self.company.names)

    @cached_property
    def briefing(self) -> Briefing:
        return brief(self.view, self.names)

    @cached_property
    def plan(self) -> TurnOrders | None:
        plan: Plan | None = msgspec.convert(self.player.seat.plan, Plan | None) if self.player else None
        return plan.orders if plan else None

    @cached_property
    def questions(self) -> list[Pending]:
        """The newest first."""
        return playing.open_questions(self.player) if self.player else []

    @cached_property
    def holds(self) -> list[Hold]:
        return clocks.holds_on(self.company, ())

    @property
    def paused(self) -> bool:
        return clocks.is_paused(self.holds) and not self.view.table.over

    @cached_property
    def _clocks(self) -> list[Clock]:
        return list(self.game.clocks.all())

    def deadline_of(self, suspect: str) -> datetime | None:
        """When the stand-in acts for that seat: on its turn, or on a card that the table is waiting for."""
        seat = self.company.seats[suspect]
        return min((c.due_at for c in self._clocks if c.seat_id == seat.id and c.binding and c.due_at), default=None)
