"""TRANSITION: for the seat's page, until it uses `as_deadline`."""

from datetime import UTC, datetime

from games.wording import GameWords


def local_time(when: datetime) -> str:
    return GameWords(zone=when.tzinfo or UTC).as_deadline(when)
