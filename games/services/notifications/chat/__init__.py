"""A table's chat: Discord or Slack is told what a spectator sees. It hears nothing that is meant for one person."""

from games.services.notifications.chat.outbox import post, table_changed, withdraw

__all__ = ["post", "table_changed", "withdraw"]
