"""Roll, and walk exactly that far."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.rules.board import Board
from games.rules.table import Turn


@dataclass(frozen=True)
class Dice:
    dice: int

    @property
    def longest(self) -> int:
        return 6 * self.dice

    def reach(self, board: Board, start: str, blocked: frozenset[str], dice: tuple[int, ...]) -> Mapping[str, int]:
        return board.walks(start, sum(dice), blocked)

    def affords(self, turn: Turn) -> bool:
        return True
