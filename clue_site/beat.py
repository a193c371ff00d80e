"""Celery's clock. It only queues the sweep and the like: every deadline is in the database, so it keeps no file."""

from celery import beat

from games import jobs


class Scheduler(beat.Scheduler):
    producer = None  # type: ignore[assignment]  # `jobs` publishes, and never waits long for a broker

    def apply_entry(self, entry: beat.ScheduleEntry, producer: object = None) -> None:
        jobs.send(str(entry.task).rpartition(".")[2], unless_waiting=True)
