"""Queue a task by name, once the transaction has committed. Whatever is lost on the way, the sweep finds."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

GRACE = timedelta(seconds=15)  # how long a queued task may take before the sweep queues it again


def queue(task: str, *ids: int | str) -> None:
    if settings.CLUE_HAS_BROKER:
        transaction.on_commit(lambda: send(task, ids), robust=True)


def send(task: str, ids: tuple[int | str, ...]) -> None:
    from clue_site.celery import app  # late, so that commands which queue nothing start quickly

    app.send_task(f"games.tasks.{task}", ids, retry=False)


def sweep_time() -> datetime:
    """When the sweep should look at something that is queued now: at once, if this process reaches no broker."""
    return timezone.now() + GRACE * settings.CLUE_HAS_BROKER
