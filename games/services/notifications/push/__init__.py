"""The Web Push channel: a player's browser hears that a turn or a card is due."""

from games.services.notifications.push.outbox import post, withdraw

__all__ = ["post", "withdraw"]
