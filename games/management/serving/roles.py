"""What the processes of a larger site share. Each does one part of what `serve` does alone."""

import logging
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connections

from games.management import database
from games.management.base import ClueCommand
from games.services import site_addresses

logger = logging.getLogger(__name__)


class Role(ClueCommand):
    def execute(self, *args: Any, **options: Any) -> str | None:
        if not settings.REDIS_URL:
            raise CommandError("Separate processes need a broker. Set REDIS_URL, or use serve, which has its own.")
        require_real_mail()
        self.check()
        database.require_current()
        note_own_address()
        connections.close_all()  # a connection must not be shared with forked children
        return super().execute(*args, **options)


def note_own_address() -> None:
    for former in site_addresses.take_stock():
        logger.warning(
            "CLUE_ADDRESS has changed, and replies to earlier mail still go to %s. They are accepted if they arrive: "
            "keep that address pointing here, or forward its mail.",
            former,
        )


def require_real_mail() -> None:
    if settings.CLUE_POST_OFFICE and urlsplit(settings.CLUE_URL).hostname not in ("localhost", "127.0.0.1", "::1"):
        raise CommandError(
            f"CLUE_URL is public ({settings.CLUE_URL}), but no mail could reach the players. "
            "Set EMAIL_URL or CLUE_ESP, or remove CLUE_URL to play on this machine."
        )
