"""Queue a task by name, once the transaction has committed. Whatever is lost on the way, the sweep finds."""

import logging
import time
from datetime import datetime, timedelta
from functools import cache
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

if TYPE_CHECKING:
    from celery import Celery

logger = logging.getLogger(__name__)
GRACE = timedelta(seconds=15)  # how long a queued task may take before the sweep queues it again
REST = 10  # seconds for which a broker that failed is left alone, so that it delays one task and not each
IMPATIENT = {"socket_timeout": 1, "socket_connect_timeout": 1, "max_retries": 0}
_resting_until = 0.0


def queue(task: str, *ids: int | str) -> None:
    if settings.CLUE_HAS_BROKER:
        transaction.on_commit(lambda: send(task, ids), robust=True)


def send(task: str, ids: tuple[int | str, ...] = (), unless_waiting: bool = False) -> None:
    """`unless_waiting` is for a recurring task, which has a queue of its own and must not pile up there."""
    global _resting_until
    if not _has_broker():
        return
    name = f"games.tasks.{task}"
    try:
        if not (unless_waiting and _has_waiting(settings.CELERY_TASK_ROUTES[name]["queue"])):
            _publisher().send_task(name, ids, retry=False, ignore_result=True)
    except Exception as fault:  # each transport has errors of its own
        _resting_until = time.monotonic() + REST
        logger.warning("the broker took no task (%s); the sweep will catch up", type(fault).__name__)


def sweep_time() -> datetime:
    """When the sweep should look at something that is queued now: at once, if this process reaches no broker."""
    return timezone.now() + GRACE * _has_broker()


def _has_broker() -> bool:
    return bool(settings.CLUE_HAS_BROKER) and time.monotonic() >= _resting_until


def _has_waiting(queue_name: str) -> bool:
    connection: Any
    with _publisher().pool.acquire(block=True) as connection:
        return bool(connection.default_channel.queue_declare(queue_name).message_count)


@cache
def _publisher() -> "Celery":
    """A worker waits for its broker as long as it takes. Whoever has a player waiting does not."""
    from clue_site.celery import make_app  # late, so that commands which queue nothing start quickly

    app = make_app()
    app.conf["CELERY_BROKER_TRANSPORT_OPTIONS"] = settings.CELERY_BROKER_TRANSPORT_OPTIONS | IMPATIENT
    return app
