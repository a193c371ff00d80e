"""Celery inside `serve`: a worker thread for each kind of work, and a clock in place of beat."""

import time
from typing import Any

from celery import signals
from celery.worker import state
from django.conf import settings
from django.utils import timezone

from clue_site.celery import make_app
from games import jobs
from games.management.serving.crew import Crew
from games.models import Game, Inbound, Mail

# A mail server or a mailbox that hangs, or a long think by a bot, holds up its own thread and no reply.
THREADS = (("clock", "turns"), ("mail",), ("background",), ("collect",))
PATIENCE = 60  # seconds after which a recurring task that never finished here is queued again
FINISHING = 5  # seconds that tasks in hand get at a stop


class Workers:
    def __init__(self, crew: Crew) -> None:
        self.crew = crew
        self.pending: dict[str, float] = {}  # recurring tasks that are queued or running, and since when

    def start(self) -> None:
        settings.CLUE_HAS_BROKER = True
        signals.task_postrun.connect(self._finished)
        for queues in THREADS:
            if settings.IMAP_URL or queues != ("collect",):
                worker = make_app().WorkController(  # type: ignore[call-arg]
                    hostname=f"{queues[-1]}@serve", queues=queues, pool_cls="solo", concurrency=1,
                    prefetch_multiplier=1 if settings.REDIS_URL else 0, use_eventloop=False,
                    without_heartbeat=True, without_mingle=True, without_gossip=True,
                )  # fmt: skip
                self.crew.start(f"{queues[-1]} worker", worker.start)
        self.crew.start("clock", self._tick)

    def stop(self) -> None:
        state.should_stop = 0  # the exit status, which tells the workers to take no more
        end = time.monotonic() + FINISHING
        while state.active_requests and time.monotonic() < end:
            time.sleep(0.02)

    def _finished(self, task: Any, **_: Any) -> None:
        self.pending.pop(task.name, None)

    def _tick(self) -> None:
        """Queue each recurring task when it is due, but never behind itself."""
        due: dict[str, float] = {}
        while not self.crew.stopping:
            now = time.monotonic()
            for entry in settings.CELERY_BEAT_SCHEDULE.values():
                task = entry["task"]
                if now >= due.get(task, now) and now - self.pending.get(task, now - PATIENCE) >= PATIENCE:
                    due[task], self.pending[task] = now + entry["schedule"], now
                    if not jobs.send(task.rpartition(".")[2]):
                        self.pending.pop(task, None)
            time.sleep(1)


def requeue_lost_work() -> None:
    """The broker inside `serve` dies with it. What it held is due now, not when the sweep would miss it."""
    now = timezone.now()
    Inbound.objects.filter(due_at__gt=now).update(due_at=now)
    Mail.objects.filter(due_at__gt=now).update(due_at=now)
    Game.objects.filter(wake_at__range=(now, now + jobs.GRACE)).update(wake_at=now)
