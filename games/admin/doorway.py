"""The one-time way into the admin that `serve` prints."""

from games.services.moderation import doorway


def one_time_path() -> str:
    """It works once, for half an hour, from this machine, and only while the post office is on."""
    return doorway.path_for(doorway.OWNER)
