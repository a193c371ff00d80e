"""Whole games between bots, with no database."""

import hashlib
import sys
from collections.abc import Mapping

from games.play.live_game import LiveGame, SeatControl
from games.play.loop import advance
from games.rules.cards import Edition
from games.rules.options import Options
from games.rules.referee import new_game
from games.rules.state import Game


def play_out(edition: Edition, options: Options, levels: Mapping[str, str], seed: str) -> Game:
    """Play one game to its end. `levels` gives each seat's bot; `seed` is 64 hex digits."""
    controls = {seat: SeatControl(bot=level) for seat, level in levels.items()}
    return advance(LiveGame(new_game(edition, options, levels, seed), controls), sys.maxsize).game


def seed_for(run: int, game: int) -> str:
    """A repeatable seed for one game of a run."""
    return hashlib.sha256(f"{run}:{game}".encode()).hexdigest()
