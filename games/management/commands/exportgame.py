import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from games import store
from games.management import database
from games.management.base import ClueCommand
from games.models import Game
from games.play.record import record_of


class Command(ClueCommand):
    help = "Print a game's record as JSON, secrets included."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "id", metavar="ID", help="the game's id, from newgame or from the address of its page in the admin"
        )

    def handle(self, *args: Any, **given: Any) -> None:
        database.require_current()
        wanted = given["id"].strip().lower()
        row = Game.objects.filter(id=wanted).first() if wanted.isalnum() else None
        if not row:
            raise CommandError(f"There is no game with the id {given['id'][:40]!r}.")
        if not row.started:
            raise CommandError(f"Game {row.id} was never dealt, so it has no record.")
        self.stdout.write(json.dumps(record_of(store.load(row), row.id, store.roster(row).names)))
