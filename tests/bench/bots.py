"""How often one sharp bot wins against three easy ones, and against three normal ones."""

import sys
import time
from math import sqrt
from statistics import median

from games.play.simulate import play_out, seed_for
from games.rules import Options, load_edition

GAMES = 2000
TARGETS = {"easy": 0.70, "normal": 0.32}


def contest(level, rivals, games, run=0):
    """The share of four-seat games that the one bot wins, sitting in each seat in turn, and their median turns."""
    edition, wins, turns = load_edition("classic"), 0, []
    seats = edition.suspects[:4]
    for number in range(games):
        seat = seats[number % len(seats)]
        game = play_out(edition, Options(), dict.fromkeys(seats, rivals) | {seat: level}, seed_for(run, number))
        wins += game.table.winner == seat
        turns.append(game.table.turn.number)
    return wins / games, median(turns)


def main() -> bool:
    passed = True
    for rivals, target in TARGETS.items():
        start = time.process_time()
        share, turns = contest("sharp", rivals, GAMES)
        margin = 1.96 * sqrt(share * (1 - share) / GAMES)
        print(
            f"sharp against three {rivals}: wins {share:.1%} ± {margin:.1%} of {GAMES} games (target {target:.0%}); "
            f"median {turns:.0f} turns, {(time.process_time() - start) / GAMES * 1000:.0f} ms a game"
        )
        passed &= share >= target
    return passed


if __name__ == "__main__":
    sys.exit(not main())
