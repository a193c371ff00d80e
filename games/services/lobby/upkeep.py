def wake(game_id: str) -> None:
    """A lobby's `wake_at` has come."""


def tidy() -> None:
    """Delete what is no longer needed. The sweep calls it every hour."""
