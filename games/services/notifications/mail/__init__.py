"""The mail channel: an outbox of facts, which `games.outbound` puts into words as each mail is sent."""

from games.services.notifications.mail.outbox import post, withdraw

__all__ = ["post", "withdraw"]
