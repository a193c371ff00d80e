import gzip
import os
import sys
import zlib
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.core.management.base import CommandError
from django.db import DataError

from games.management import archive, database
from games.management.base import ClueCommand
from games.models import Game
from games.services import restores, site_addresses

UNDONE = """\
Everything since the backup is undone: moves, new games, bans and rulings. A link that was replaced works again, and
whoever unsubscribed or was erased is back. Running games whose players are told so when the site starts: {games}."""


class Command(ClueCommand):
    help = "Load a backup into an empty database, SQLite or PostgreSQL, whichever it was saved from."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a file from the backup command, or - for standard input")
        parser.add_argument("--no-mail", action="store_true", help="for a move: nothing was played since the backup")

    def handle(self, *args: Any, **given: Any) -> None:
        name = given["file"]
        try:
            with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
                heading = archive.read(file)
        except (gzip.BadGzipFile, zlib.error, EOFError, msgspec.DecodeError):
            raise CommandError(f"{name}: this is not a whole backup, and nothing was restored.") from None
        except OSError as fault:
            raise CommandError(f"{name}: the file cannot be read ({fault.strerror}).") from None
        except DataError as fault:
            cause = str(fault).partition("\n")[0]
            raise CommandError(f"{name}: this database refuses a row ({cause}), and nothing was restored.") from None
        database.migrate()
        self._restore_files(heading)
        self.stdout.write(f"Restored. Games: {Game.objects.count()}.")
        if not given["no_mail"]:
            self.stdout.write(UNDONE.format(games=restores.tell_players(heading.saved)))
        if heading.address != settings.CLUE_ADDRESS:
            site_addresses.remember(heading.address)
            self.stdout.write(f"Replies to mail already sent go to {heading.address}. Set CLUE_ADDRESS to that.")
        if heading.url and heading.url != settings.CLUE_URL:
            self.stdout.write(f"Links in mail already sent lead to {heading.url}. Keep that address working.")

    def _restore_files(self, heading: archive.BackupHeading) -> None:
        try:
            if not os.environ.get("SECRET_KEY"):
                (settings.CLUE_DATA_DIR / "secret_key").write_text(heading.secret_key)
            for name, source in heading.editions.items():
                path = settings.CLUE_EDITIONS_DIR / Path(name).name
                if not path.exists():
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(source)
        except OSError as fault:
            raise CommandError(f"The games are restored, but not {fault.filename} ({fault.strerror}).") from None
