"""TRANSITION: for services that still write sentences."""

from games.messages.notices import StoredNotice as Notice
from games.messages.notices import _Link as Link

__all__ = ["Link", "Notice"]
