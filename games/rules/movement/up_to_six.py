"""No dice: walk any distance up to a limit."""

from collections.abc import Mapping

from games.rules.board import Board
from games.rules.table import Turn


class UpToSix:
    dice = 0
    longest = 6

    def reach(self, board: Board, start: str, blocked: frozenset[str], dice: tuple[int, ...]) -> Mapping[str, int]:
        return {place: steps for place, steps in board.distances(start, blocked).items() if steps <= self.longest}

    def affords(self, turn: Turn) -> bool:
        return True
