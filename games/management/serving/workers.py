"""Celery inside `serve`: a worker thread for each kind of work, and beat."""

import time

from celery.worker import state
from django.conf import settings

from clue_site.beat import Scheduler
from clue_site.celery import app, make_app
from games.management.serving.supervisor import Supervisor

# A mail server or a mailbox that hangs, or a long think by a bot, holds up its own thread and no reply.
THREADS = (("clock", "turns"), ("mail",), ("background",), ("collect",))
FINISHING = 5  # seconds that tasks in hand get at a stop


def start_workers(supervisor: Supervisor) -> None:
    settings.CLUE_HAS_BROKER = True
    for queues in THREADS:
        if settings.IMAP_URL or queues != ("collect",):
            worker = make_app().WorkController(
                hostname=f"{queues[-1]}@serve",
                queues=queues,
                pool_cls="solo",
                concurrency=1,
                use_eventloop=False,  # there is one event loop to a process
                without_heartbeat=True,
                without_mingle=True,
                without_gossip=True,
            )
            supervisor.start(f"{queues[-1]} worker", worker.start)
    supervisor.start("clock", lambda: keep_time(supervisor))


def stop_workers() -> None:
    state.should_stop = 0  # type: ignore[assignment]  # an exit status, which tells the workers to take no more
    end = time.monotonic() + FINISHING
    while state.active_requests and time.monotonic() < end:
        time.sleep(0.02)


def keep_time(supervisor: Supervisor) -> None:
    scheduler = Scheduler(app)
    while not supervisor.stopping:
        time.sleep(max(scheduler.tick(), 0.02))
