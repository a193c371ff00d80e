"""Processor time and size of the mail's picture over random games: python -m tests.bench.board"""

import statistics
import time

from games.display.board_png import board_png
from games.rules import load_edition
from tests.rules.random_play import random_steps

if __name__ == "__main__":
    for name in ("classic", "grand"):
        times, sizes = [], []
        for seed in range(10):
            for *_, game in list(random_steps(seed, 200, load_edition(name), movement="die"))[::4]:
                view = game.view(game.table.turn.seat)
                began = time.process_time()
                sizes.append(len(board_png(view)) / 1000)
                times.append((time.process_time() - began) * 1000)
        print(
            f"{name}: {len(times)} pictures; first {times[0]:.0f} ms, median {statistics.median(times):.1f} ms, "
            f"mean {statistics.mean(times[1:]):.1f} ms; median {statistics.median(sizes):.1f} KB"
        )
