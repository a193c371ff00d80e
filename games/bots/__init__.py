"""Computer players, who see only their own seat's view. Names outside `__all__` are internal."""

from collections.abc import Callable, Mapping
from random import Random

from games.bots import easy
from games.orders.kinds import TurnOrders
from games.rules.view import SeatView

__all__ = ["LEVELS", "decide"]

Bot = Callable[[SeatView, Random], TurnOrders]
LEVELS: Mapping[str, Bot] = {"easy": easy.decide}


def decide(level: str, view: SeatView, luck: Random) -> TurnOrders:
    """The bot's orders for the step that the view is asked; out of turn, its plan for the next turn."""
    return LEVELS[level](view, luck)


def stand_in(view: SeatView, luck: Random, only_walks: bool) -> TurnOrders:
    """A sensible turn for a player who is not there. It never accuses."""
    return easy.decide(view, luck, may_accuse=False, may_suggest=not only_walks)
