import os
import signal
from pathlib import Path

from celery import Celery

from tests.servers import wait_for


def test_a_worker_that_is_busy_when_redis_restarts_takes_tasks_again(make_site, redis_server):
    def queue_a_sweep():
        with Celery(broker=redis_server.url, set_as_current=False) as app:
            app.send_task("games.tasks.sweep", queue="clock", ignore_result=True)
        wait_for("the worker to take the task", lambda: not redis_server.waiting("clock"), 90)

    site = make_site(REDIS_URL=redis_server.url)
    site.run("migrate")
    site.sql("INSERT INTO games_pulse VALUES ('tidy', '2999-01-01 00:00:00')")  # so that a sweep queues nothing more
    worker = site.spawn("worker", "--processes", 1)
    queue_a_sweep()
    wait_for("the first sweep", lambda: len(site.sql("SELECT 1 FROM games_pulse")) == 2)
    site.sql("DELETE FROM games_pulse WHERE name = 'sweep'")

    # The task is taken from Redis, and begun only when Redis has gone.
    child = int(Path(f"/proc/{worker.pid}/task/{worker.pid}/children").read_text().split()[-1])
    os.kill(child, signal.SIGSTOP)
    queue_a_sweep()
    redis_server.stop()
    os.kill(child, signal.SIGCONT)
    wait_for("the second sweep", lambda: site.sql("SELECT 1 FROM games_pulse WHERE name = 'sweep'"))
    redis_server.start()
    queue_a_sweep()
