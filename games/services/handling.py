"""What a service that takes one kind of order looks like."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from games.models import Pending, Player
from games.services.desk import Desk
from games.services.refused import Refused


@dataclass(frozen=True)
class Done:
    text: str = ""  # a sentence for the player
    changed: bool = True  # answers to mail that changed nothing are rationed


Handler = Callable[[Desk, Player, Any], Done]  # takes the order; raises Refused
Confirmation = Callable[[Desk, Player, Pending, bool], Done]  # takes the question, and yes or no


def require_running(desk: Desk) -> None:
    if desk.over:
        raise Refused("game_over", "The game is over.")
