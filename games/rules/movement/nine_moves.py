"""No dice: nine points a turn, of which a step costs one and everything else three."""

from games.rules.movement.up_to_six import UpToSix
from games.rules.table import Turn

COST = 3


class NineMoves(UpToSix):
    longest = 9

    def affords(self, turn: Turn) -> bool:
        spent = turn.steps + COST * (turn.moved_by == "passage") + COST * (turn.suggestion is not None)
        return spent + COST <= self.longest
