"""The broker inside `serve`. kombu's own in-memory one polls, which is either slow or busy; this one is woken."""

import threading
from queue import Empty
from typing import Any

from kombu.transport import memory

_post = threading.Condition()
_posted = 0  # tasks so far


class Channel(memory.Channel):
    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        global _posted
        super()._put(queue, message, **kwargs)
        with _post:
            _posted += 1
            _post.notify_all()


class Transport(memory.Transport):
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None, **_: Any) -> None:
        seen = _posted
        assert self.cycle is not None
        try:
            self.cycle.get(self._deliver, timeout=timeout)
        except Empty:
            with _post:
                _post.wait_for(lambda: _posted != seen, timeout)
            raise TimeoutError from None  # at which the worker simply asks again
