"""The kinds of message that services say, with their English. Importing this lets any stored one be loaded."""

import games.play.messages  # noqa: F401
from games.messages import accounts, dispatch, gameplay, hosting, lobby, moderation, notices, privacy

__all__ = ["accounts", "dispatch", "gameplay", "hosting", "lobby", "moderation", "notices", "privacy"]
