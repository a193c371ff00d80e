import os
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from games.management import archive, database
from games.management.base import ClueCommand


class Command(ClueCommand):
    help = "Save the whole site to one file, while play goes on. The file holds every hand and key: keep it private."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a new file, or - for standard output")

    def handle(self, *args: Any, **given: Any) -> None:
        if database.is_new():
            raise CommandError(
                "The database is empty, so there is nothing to save. Check CLUE_DATA_DIR or DATABASE_URL."
            )
        path = Path(given["file"])
        try:
            if given["file"] == "-":
                if sys.stdout.isatty():
                    raise CommandError("A backup is not text. Name a file, or send the output to one with >.")
                archive.write(sys.stdout.buffer)
                return
            if path.exists():
                raise CommandError(f"{path} exists already. Choose a new name.")
            _save(path)
        except OSError as fault:
            raise CommandError(f"{path}: the backup cannot be written ({fault.strerror}).") from None
        self.stdout.write(f"Saved to {path}. It holds every hand and key, so keep it private.")


def _save(path: Path) -> None:
    """A file of this name is whole, and only its owner can read it."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            archive.write(file)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
