"""The broker inside `serve`."""

import threading
from contextlib import suppress

import pytest
from kombu import Connection

from clue_site.broker import Transport


def test_a_waiting_worker_is_woken_by_a_task():
    taken = []
    with Connection(transport=Transport) as worker, Connection(transport=Transport) as sender:
        queue = sender.SimpleQueue("errands").queue
        with worker.Consumer(queue, callbacks=[lambda body, _: taken.append(body)], no_ack=True):
            with pytest.raises(TimeoutError):
                worker.drain_events(timeout=0.01)
            waiting = threading.Thread(target=lambda: wait_for_one(worker, taken), daemon=True)
            waiting.start()
            sender.SimpleQueue("errands").put("sweep")
            waiting.join(60)
    assert taken == ["sweep"]


def wait_for_one(worker, taken):
    while not taken:
        with suppress(TimeoutError):
            worker.drain_events(timeout=3600)
