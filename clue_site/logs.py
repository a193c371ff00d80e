"""Log lines that carry the game's id and no secret."""

import logging
import re
import traceback

from games.mailmarks import KEY_PATTERN
from games.webhook_urls import without_webhooks

SECRETS = re.compile(rf"(?:[0-9a-fA-F]{{64}}|{KEY_PATTERN})[\w:=.-]*")  # and seeds
QUERIES = re.compile(r"(/\S*\?)\S+")
# Any other error's message may quote a card or a row, and whoever reads the log may be playing.
ABOUT_CODE = (AttributeError, ImportError, NameError, OSError, RecursionError, TypeError)
ABOUT_PARTS = {
    "DisallowedHost", "ImproperlyConfigured", "InterfaceError", "NoReverseMatch", "OperationalError", "RedisError",
    "TemplateDoesNotExist", "TemplateSyntaxError",
}  # fmt: skip


class Scrubbed(logging.Formatter):
    def __init__(self, whole_errors: bool = False) -> None:
        super().__init__()
        self.whole_errors = whole_errors

    def format(self, record: logging.LogRecord) -> str:
        game = getattr(record, "game", None)
        message, fault = record.getMessage(), record.exc_info[1] if record.exc_info else None
        if fault:
            message = "\n".join([message.replace(repr(fault), type(fault).__name__), *self._story(fault, [])])
        about = f" game={game}" if game else ""
        line = f"{self.formatTime(record)} {record.levelname} {record.name}{about}: {message}"
        return SECRETS.sub("[secret]", QUERIES.sub(r"\1[query]", without_webhooks(line, "[secret]")))

    def _story(self, fault: BaseException, told: list[BaseException]) -> list[str]:
        """The traceback, after those of its causes."""
        cause = fault.__cause__ or (None if fault.__suppress_context__ else fault.__context__)
        before = self._story(cause, [*told, fault]) if cause and cause not in told else []
        kind = type(fault)
        harmless = isinstance(fault, ABOUT_CODE) or ABOUT_PARTS & {base.__name__ for base in kind.__mro__}
        says = fault if harmless or self.whole_errors else "[withheld; CLUE_LOG_LEVEL=DEBUG shows it]"
        frames = "".join(traceback.format_tb(fault.__traceback__))
        return [*before, f"Traceback (most recent call last):\n{frames}{kind.__name__}: {says}"]
