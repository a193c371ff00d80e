from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from games.management.base import ClueCommand
from games.management.records import open_record
from games.play.verify import faults


class Command(ClueCommand):
    help = "Check a finished game's deal, dice and answers against its seed and the seed's published hash."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("record", metavar="RECORD", help="a file from exportgame, simulate or a game's review")
        parser.add_argument("--fingerprint", metavar="HASH", help="from the opening mail; without it, the record's own")

    def handle(self, *args: Any, **given: Any) -> None:
        record, game = open_record(given["record"])
        typed = given["fingerprint"]
        fingerprint = record.fingerprint if typed is None else "".join(typed.split()).strip(".").lower()
        if typed is not None and (len(fingerprint) != 64 or fingerprint.strip("0123456789abcdef")):
            raise CommandError("A fingerprint is 64 hex digits. Copy the whole of it from the opening mail.")
        if found := faults(game, fingerprint):
            more = f" There are {len(found) - 3} more faults." if len(found) > 3 else ""
            raise CommandError(f"This game does not check out. {' '.join(found[:3])}{more}")
        so_far = "" if game.table.over else " so far; it is not over"
        self.stdout.write(f"The deal and the dice follow from the seed, and every answer was truthful{so_far}.")
        if record.setup:
            self.stdout.write("The game was arranged by a set-up file; the seed decided only what that left open.")
        if typed is None:
            self.stdout.write(f"Compare this fingerprint with the one in the opening mail: {fingerprint}")
