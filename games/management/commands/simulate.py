import json
import secrets
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from games.management.base import ClueCommand, whole_number
from games.management.choices import add_house_rules, level_called
from games.play.record import record_of
from games.play.simulate import play_out, seed_for
from games.rules.editions import load_edition
from games.rules.events import TurnBegan
from games.rules.options import check_table, choose_options


class Command(ClueCommand):
    help = "Play bots against each other with no database, and write one record a file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", required=True, type=whole_number(1, 1_000_000), metavar="N")
        parser.add_argument("--seats", required=True, type=whole_number(0, 100), metavar="N")
        parser.add_argument(
            "--bots", default="easy", metavar="LEVEL", help="easy, normal or sharp; or one for each seat, with commas"
        )
        parser.add_argument("--seed", type=int, metavar="N", help="the same seed plays the same games")
        parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="the folder for the records")
        add_house_rules(parser)

    def handle(self, *args: Any, **given: Any) -> None:
        options = choose_options(given["option"], given["preset"])
        edition = load_edition(options.edition, settings.CLUE_EDITIONS_DIR)
        check_table(edition, options, given["seats"], given["preset"])
        levels = dict(zip(edition.suspects, _levels(given["bots"], given["seats"]), strict=False))
        seed = secrets.randbelow(10**9) if given["seed"] is None else given["seed"]
        wins: Counter[str | None] = Counter()
        turns = []
        try:
            given["out"].mkdir(parents=True, exist_ok=True)
            for number in range(1, given["games"] + 1):
                game, name = play_out(edition, options, levels, seed_for(seed, number)), f"{seed}-{number:04}"
                (given["out"] / f"game-{name}.json").write_text(json.dumps(record_of(game, name)) + "\n")
                wins[game.table.winner] += 1
                turns.append(sum(isinstance(event, TurnBegan) for event in game.events))
        except OSError as fault:
            raise CommandError(f"{given['out']}: records cannot be written there ({fault.strerror}).") from None
        self.stdout.write(f"Games: {len(turns)}, from seed {seed}, in {given['out']}")
        self.stdout.write(f"Median turns: {median(turns):g}")
        for seat, level in levels.items():
            self.stdout.write(f"Wins for {seat} ({level}): {wins[seat]}")
        self.stdout.write(f"Unsolved: {wins[None]}")


def _levels(typed: str, seats: int) -> list[str]:
    levels = [level_called(name) for name in typed.replace(",", " ").split()]
    if len(levels) not in (1, seats):
        raise CommandError(f"--bots names {len(levels)} levels. Give one for all, or one for each of {seats} seats.")
    return levels * (seats // len(levels))
