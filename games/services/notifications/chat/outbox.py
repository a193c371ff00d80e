"""When a chat is next told of a game."""

from collections.abc import Sequence
from datetime import UTC, datetime

from django.utils import timezone

from games.models import Address, Game, Player
from games.models.channels import Feed
from games.services.notifications.notify import Notification

EVERY = 5 * 60  # seconds


def post(notifications: Sequence[Notification]) -> None:
    """Even their timing could give away who has sent a plan."""


def withdraw(**which: Game | Player | Address) -> None:
    """Nothing is put into words before it goes, so there is nothing to take back."""


def table_changed(game: Game) -> None:
    Feed.objects.filter(game=game, due_at=None).update(due_at=next_post())


def next_post() -> datetime:
    """By the clock, and not from the first change: that may have been a private one."""
    return datetime.fromtimestamp((timezone.now().timestamp() // EVERY + 1) * EVERY, UTC)
