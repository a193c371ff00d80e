"""The kinds of message that services say, with their English. Importing this lets any stored one be loaded."""

import games.play.messages  # noqa: F401
from games.messages import (
    accounts,
    dispatch,
    gameplay,
    handovers,
    hosting,
    lobby,
    lobby_notices,
    moderation,
    notices,
    privacy,
    rematch,
)

__all__ = [
    "accounts",
    "dispatch",
    "gameplay",
    "handovers",
    "hosting",
    "lobby",
    "lobby_notices",
    "moderation",
    "notices",
    "privacy",
    "rematch",
]
