"""Celery's clock. It only queues the sweep and the like: every deadline is in the database, so it keeps no file."""

from functools import cached_property
from time import monotonic
from typing import Any

from celery import beat

from games import jobs


class Scheduler(beat.Scheduler):
    @cached_property
    def next_due(self) -> dict[str, float]:
        return {}

    def tick(self, *_: Any, **__: Any) -> float:
        """Returns the seconds to sleep. Celery goes by the time of day, and would stop while a clock is set back."""
        now = monotonic()
        entry: Any
        for name, entry in self.schedule.items():
            if self.next_due.get(name, now) <= now:
                self.next_due[name] = now + entry.schedule.seconds
                jobs.send(entry.task.rpartition(".")[2], unless_waiting=True)
        return min(self.next_due.values()) - now
