"""A seat's whole notebook, with reasons and chances, beside python-sat's bare yes/no grid for the same positions."""

import sys
import time
from statistics import quantiles

from games.deduction import notebook
from games.deduction.counting import count_deals
from games.play.simulate import play_out, seed_for
from games.rules import Options, load_edition
from games.rules.events import TurnBegan
from tests.deduction.oracles import sat_grid

GAMES = 30
MOST_P99 = 4  # times python-sat's


def positions(games):
    """Each turn of six-seat games between easy bots, whose games run longest, as seen by the seat that is to play."""
    edition = load_edition("classic")
    for number in range(games):
        levels = dict.fromkeys(edition.suspects, "easy")
        game = play_out(edition, Options(notebook="deduce"), levels, seed_for(0, number))
        yield from ((game.until(event.n), event.seat) for event in game.events if type(event) is TurnBegan)


def milliseconds(work, game, seat):
    """Processor time from a fresh view, with nothing remembered."""
    view = game.view(seat)
    count_deals.cache_clear()
    start = time.process_time()
    result = work(view)
    return (time.process_time() - start) * 1000, result


def main(games=GAMES) -> bool:
    ours, theirs, agreed = [], [], 0
    for game, seat in positions(games):
        spent, book = milliseconds(lambda view: notebook(view, {}), game, seat)
        ours.append(spent)
        spent, grid = milliseconds(sat_grid, game, seat)
        theirs.append(spent)
        cells = {(row.card, holder): cell.mark for row in book.rows for holder, cell in row.cells.items()}
        agreed += book.exact and grid == {at: mark == "has" for at, mark in cells.items() if mark.startswith("has")}
    (p50, p99), (sat_p50, sat_p99) = (quantiles(times, n=100)[49::49] for times in (ours, theirs))
    print(f"{len(ours)} positions of {games} six-seat games; exact and the same as python-sat's grid in {agreed}")
    print(f"notebook:   p50 {p50:.2f} ms (under {sat_p50:.2f}), p99 {p99:.1f} ms (at most {MOST_P99 * sat_p99:.1f})")
    print(f"python-sat: p50 {sat_p50:.2f} ms, p99 {sat_p99:.1f} ms")
    return agreed == len(ours) and p50 < sat_p50 and p99 <= MOST_P99 * sat_p99


if __name__ == "__main__":
    sys.exit(not main())
