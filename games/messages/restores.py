"""What `services.restores` says."""

from datetime import datetime

from games.words import N_, Message, Words, gettext


class GameRestored(Message):
    saved: datetime | None  # unknown for a backup of release 1.0.0

    def template(self, words: Words) -> str:
        if self.saved:
            return gettext("The server was restored from a backup of {saved:deadline}, and this game with it.")
        return gettext("The server was restored from a backup, and this game with it.")


class WhatARestoreUndoes(Message):
    text = N_(
        "Whatever happened after that is undone, and mails from that time can no longer be answered: use this one. "
        "If in that time you replaced your link, unsubscribed or had yourself erased, please do so again."
    )
