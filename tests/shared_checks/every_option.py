"""Bots finish games under every option and under random combinations, and the independent referee judges them.

python -m tests.shared_checks.every_option ../shared [GAMES FOR EACH VALUE]
"""

import sys
from collections import Counter
from multiprocessing import Pool
from pathlib import Path
from random import Random

from games.bots import LEVELS
from games.play import play_out, record_of
from games.play.simulate import seed_for
from games.rules import choose_options, load_edition
from games.rules.options import OPTIONS
from tests.play.combinations import random_table

sys.path.insert(0, str(Path(sys.argv[1], "check")))
import referee

NOT_SEEN_BY_BOTS = ("teaching", "notebook", "pace")


def table_for(choice, number):
    if choice == "combinations":
        luck = Random(number)
        options, seats = random_table(luck)
        return options, {seat: luck.choice(["easy", "easy", *LEVELS]) for seat in seats}
    options = choose_options([choice])
    suspects = load_edition(options.edition).suspects
    count = 2 if choice.startswith("two_player") else 3 + number % (len(suspects) - 2)
    return options, dict.fromkeys(suspects[:count], "easy")


def verdict(choice, number):
    options, levels = table_for(choice, number)
    game = play_out(load_edition(options.edition), options, levels, seed_for(8, number))
    if not game.table.winner:
        return f"FAILED: no winner ({game.table.ending})"
    try:
        return "won, no foul" if referee.verdict(record_of(game), False) == "won" else "won, not covered by the referee"
    except referee.Foul as foul:
        return f"FAILED: game {number}: {foul}"


def main(each=200):
    values = [(option, value) for option in OPTIONS.values() for value in option.values]
    choices = [
        f"{option.name}={value}"
        for option, value in values
        if option.name not in NOT_SEEN_BY_BOTS
        and (value != option.default or option.name in ("movement", "two_player"))
    ]
    failed = False
    with Pool() as pool:
        for choice, games in (dict.fromkeys(choices, each) | {"combinations": 3 * each}).items():
            verdicts = Counter(pool.starmap(verdict, [(choice, number) for number in range(games)], 10))
            print(f"{choice}: {'; '.join(f'{count} {what}' for what, count in verdicts.items())}", flush=True)
            failed |= any(what.startswith("FAILED") for what in verdicts)
    return failed


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[2:])))
