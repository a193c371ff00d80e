"""A record that is named on a command line."""

from pathlib import Path

from django.core.management.base import CommandError

from games.play.record import Record, read_record
from games.rules.refusal import SetupError
from games.rules.state import Game

LARGEST_RECORD = 20 * 1024 * 1024


def open_record(name: str) -> tuple[Record, Game]:
    try:
        with Path(name).open("rb") as file:
            saved = file.read(LARGEST_RECORD + 1)
        if len(saved) > LARGEST_RECORD:
            raise CommandError(f"{name}: the file is larger than 20 MB, which no record is.")
        return read_record(saved.decode("utf-8-sig"))
    except OSError as fault:
        raise CommandError(f"{name}: the file cannot be read ({fault.strerror}).") from None
    except UnicodeDecodeError:
        raise CommandError(f"{name}: this is not UTF-8 text. Save the file as UTF-8.") from None
    except (SetupError, RecursionError) as fault:
        raise CommandError(f"{name}: {fault}") from None
