"""Links for mail. Mail already sent holds their paths, so a route never changes."""

from django.conf import settings


def absolute(path: str) -> str | None:
    """None where the game is played by mail alone."""
    return f"{settings.CLUE_URL}{path}" if settings.CLUE_URL else None


def reply_address(key: str) -> str:
    local, _, domain = settings.CLUE_ADDRESS.rpartition("@")
    return f"{local}+{key}@{domain}"
