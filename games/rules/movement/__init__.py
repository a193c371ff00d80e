"""Ways of moving. Each is a small module behind the one interface here."""

from collections.abc import Mapping
from typing import Protocol

from games.rules.board import Board
from games.rules.movement.dice import Dice
from games.rules.movement.nine_moves import NineMoves
from games.rules.movement.up_to_six import UpToSix
from games.rules.options import Options
from games.rules.table import Turn


class Movement(Protocol):
    @property
    def dice(self) -> int:
        """How many are thrown."""

    @property
    def longest(self) -> int:
        """The most steps that any walk can take."""

    def reach(self, board: Board, start: str, blocked: frozenset[str], dice: tuple[int, ...]) -> Mapping[str, int]:
        """Where a walk may end, with its steps."""

    def affords(self, turn: Turn) -> bool:
        """Whether the turn has room for a suggestion or an accusation more."""


MOVEMENTS: Mapping[str, Movement] = {
    "die": Dice(1),
    "two_dice": Dice(2),
    "up_to_six": UpToSix(),
    "nine_moves": NineMoves(),
}


def movement_of(options: Options) -> Movement:
    return MOVEMENTS[options.movement]
