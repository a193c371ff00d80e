"""Who is told what. How it reaches them is up to the channels, each of which is one folder."""

from games.services.notifications.notify import Notification, notify, post, table_changed, tell_host, withdraw

__all__ = ["Notification", "notify", "post", "table_changed", "tell_host", "withdraw"]
