"""What push and chat have in common: posting to another service, which may be slow, down or an impostor."""

import logging
import re
import threading
from collections.abc import Callable
from datetime import timedelta
from typing import TYPE_CHECKING, Any, TypeVar

from django.db import connections
from django.db.models import QuerySet
from django.utils import timezone

from games.models.channels import URL_LENGTH, Outgoing

if TYPE_CHECKING:
    from requests import Session

logger = logging.getLogger(__name__)
TIMEOUT = 10  # seconds, to connect and again to answer
LEASE = timedelta(seconds=6 * TIMEOUT)
WAITS = tuple(timedelta(minutes=minutes) for minutes in (1, 5, 30, 120, 360))  # after each failure; then it is given up
NO_ANSWER = 0  # in place of a status
_slots = threading.BoundedSemaphore(8)  # posts under way in one process
Row = TypeVar("Row", bound=Outgoing)


def is_allowed(url: str, allowed: re.Pattern[str]) -> bool:
    """The whole URL must match, so that no two parsers can disagree about its host."""
    return len(url) <= URL_LENGTH and bool(allowed.fullmatch(url))


def new_session() -> "Session":
    import requests  # late: a site that posts nothing need not hold it

    return requests.Session()


def post(url: str, allowed: re.Pattern[str], **content: Any) -> int:
    """Returns the status. No redirect is followed, no body is read, and no error gets out, as it would name the URL."""
    if not is_allowed(url, allowed):
        return NO_ANSWER
    try:
        with (
            new_session() as session,
            session.post(url, timeout=TIMEOUT, allow_redirects=False, stream=True, **content) as response,
        ):
            return response.status_code
    except (OSError, ValueError):
        return NO_ANSWER


def is_taken(status: int) -> bool:
    return 200 <= status < 300


def in_thread(send: Callable[[int, int], None], row_id: int, attempts: int) -> None:
    """So that no worker waits for another service, whichever queues it serves. With no slot, the sweep comes back."""

    def run() -> None:
        try:
            send(row_id, attempts)
        except Exception:
            logger.exception("%s could not send row %s", send.__module__, row_id)
        finally:
            _slots.release()
            connections.close_all()

    if _slots.acquire(blocking=False):
        threading.Thread(target=run, name="outside", daemon=True).start()


def claim(rows: QuerySet[Row], row_id: int, attempts: int) -> Row | None:
    """Of two tasks for one attempt, only one gets the row. It comes up again unless something else is done with it."""
    due = rows.filter(pk=row_id, attempts=attempts).exclude(due_at=None)
    if due.update(attempts=attempts + 1, due_at=timezone.now() + LEASE):
        return rows.filter(pk=row_id).first()
    return None


def retry(row: Outgoing, status: int) -> bool:
    """Put off a row that was not taken. Returns False if it has been tried enough."""
    logger.warning("%s was not taken: %s", row, status or "no answer")
    if row.attempts > len(WAITS):
        return False
    type(row)._default_manager.filter(pk=row.pk).update(due_at=timezone.now() + WAITS[row.attempts - 1])
    return True
