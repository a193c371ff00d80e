import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from games.deduction import solve
from games.deduction.ledger import Contradiction
from games.management.base import ClueCommand, whole_number
from games.management.choices import suspect_called
from games.management.records import open_record


class Command(ClueCommand):
    help = "Print one seat's notebook as JSON: how many deals fit what it knows, and the odds of each card's place."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("record", metavar="RECORD", help="a file from exportgame or simulate")
        parser.add_argument("--seat", required=True, metavar="SUSPECT")
        parser.add_argument("--until", type=whole_number(0, 10**9), metavar="N", help="after event N, not the last")

    def handle(self, *args: Any, **given: Any) -> None:
        _, game = open_record(given["record"])
        seat, until = suspect_called(given["seat"], game.table.edition), given["until"]
        if seat not in game.table.seats:
            raise CommandError(f"Nobody plays {seat} in this game. Choose from: {', '.join(game.table.seats)}.")
        if until is not None and until > game.n:
            raise CommandError(f"There is no event {until}: the last is {game.n}.")
        try:
            odds = solve((game if until is None else game.until(until)).view(seat))
        except Contradiction:
            raise CommandError(f"{given['record']}: no deal fits the answers in this record.") from None
        self.stdout.write(json.dumps({"deals": odds.deals, "cards": odds.chances, "exact": odds.exact}))
