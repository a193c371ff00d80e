"""The threads of one process. They live and die together."""

import logging
import signal
import threading
import time
from collections.abc import Callable

from django.core.management.base import CommandError

logger = logging.getLogger(__name__)


class Supervisor:
    def __init__(self) -> None:
        self.stopping = False  # a plain flag: a signal handler must take no lock
        self.lost: str | None = None
        for sign in (signal.SIGINT, signal.SIGTERM):
            signal.signal(sign, self._stop)

    def _stop(self, *_: object) -> None:
        self.stopping = True

    def start(self, name: str, work: Callable[[], object]) -> None:
        def run() -> None:
            try:
                work()
            except Exception:
                logger.exception("the %s failed", name)
            finally:
                if not self.stopping:
                    self.lost, self.stopping = name, True

        threading.Thread(target=run, name=name, daemon=True).start()

    def wait(self, until: Callable[[], object] = lambda: False, every: float = 0.2) -> bool:
        """True once `until` holds; False if a signal came first. Raises if a part has died."""
        while not self.stopping:
            if until():
                return True
            time.sleep(every)
        if self.lost:
            raise CommandError(
                f"The {self.lost} stopped, so the rest was stopped too. Nothing that was stored is lost."
            )
        return False
