"""The one-time way into the admin that `serve` prints."""

from games.services.moderation.doorway import new_doorway


def one_time_path() -> str:
    """It works once, for half an hour, from this machine, and only while the post office is on."""
    return f"/admin/doorway/{new_doorway()}/"
