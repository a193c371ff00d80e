"""Computer players, who see only their own seat's view. Names outside `__all__` are internal."""

from collections.abc import Callable, Mapping
from random import Random

from games.bots.detective import Detective
from games.bots.easy import Easy
from games.bots.normal import Normal, StandIn
from games.bots.sharp import Sharp
from games.orders.kinds import TurnOrders
from games.rules.view import SeatView

__all__ = ["LEVELS", "decide", "stand_in"]

LEVELS: Mapping[str, Callable[[SeatView, Random], Detective]] = {"easy": Easy, "normal": Normal, "sharp": Sharp}


def decide(level: str, view: SeatView, luck: Random) -> TurnOrders:
    """The bot's orders for the step that the view is asked; out of turn, its plan for the next turn."""
    return LEVELS[level](view, luck).orders()


def stand_in(view: SeatView, luck: Random, only_walks: bool) -> TurnOrders:
    """A sensible turn for a player who is not there. It never accuses."""
    return StandIn(view, luck, only_walks).orders()
