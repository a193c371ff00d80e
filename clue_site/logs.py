"""Log lines that carry the game's id and no secret."""

import logging
import re

from games.mailmarks import KEY_PATTERN

SECRETS = re.compile(rf"[0-9a-fA-F]{{64}}|{KEY_PATTERN}")


class Scrubbed(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s%(about)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        game = getattr(record, "game", None)
        record.about = f" game={game}" if game else ""
        return SECRETS.sub("[secret]", super().format(record))
