"""Find whatever is due or was missed, and queue it. With this, losing the broker loses nothing."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db import OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from games import jobs
from games.models import Club, Game, Inbound, Mail
from games.models.channels import Feed, Push
from games.models.review import Review
from games.services import outages
from games.services.clocks import heartbeat
from games.services.gameplay import timeouts
from games.services.lobby import expiry

logger = logging.getLogger(__name__)
BATCH = 500
TIDY_EVERY = timedelta(hours=1)


def sweep() -> None:
    now = timezone.now()
    heartbeat.beat(heartbeat.SWEEP, now, outages.make_up_for)
    _queue_due("handle_mail", Inbound.objects.all(), "due_at", now, ["id"])
    _queue_due("send_mail", Mail.objects.all(), "due_at", now, ["id", "attempts"])
    _queue_due("send_push", Push.objects.all(), "due_at", now, ["id", "attempts"])
    _queue_due("send_chat", Feed.objects.all(), "due_at", now, ["id", "attempts"])
    _queue_due("wake_game", Game.objects.all(), "wake_at", now, ["id"])
    _queue_due("start_club_game", Club.objects.all(), "next_at", now, ["id"])
    _queue_due("review_case", Review.objects.all(), "due_at", now, ["pk", "attempts"])
    if heartbeat.due(heartbeat.TIDY, now, TIDY_EVERY) and heartbeat.steady_now() >= now:
        jobs.queue("tidy")


def _queue_due(task: str, rows: QuerySet[Any], column: str, now: datetime, arguments: Sequence[str]) -> None:
    """Each row is put off as it is queued, so that one which is lost or raises comes up again, and no sooner."""
    due = rows.filter(**{f"{column}__lte": now})
    for found in due.order_by(column).values_list(*arguments)[:BATCH]:
        if due.filter(pk=found[0]).update(**{column: now + jobs.GRACE}):
            jobs.queue(task, *found)


def wake_game(game_id: str) -> None:
    """A game that raises is noted for the moderators, and the others go on."""
    try:
        started = Game.objects.filter(id=game_id).exclude(started=None).exists()
        (timeouts.wake if started else expiry.wake)(game_id)
    except OperationalError:
        raise  # the database is away, which is not the game's fault; the sweep will come back to it
    except Exception as fault:
        logger.exception("the game could not be woken", extra={"game": game_id})
        Game.objects.filter(id=game_id).update(trouble=type(fault).__name__, wake_at=timezone.now() + 4 * jobs.GRACE)


def requeue_lost_work() -> None:
    """The broker inside `serve` dies with it. What it held is due now, not when the sweep would miss it."""
    now = timezone.now()
    Inbound.objects.filter(due_at__gt=now).update(due_at=now)
    Mail.objects.filter(due_at__gt=now).update(due_at=now)
    Game.objects.filter(wake_at__range=(now, now + jobs.GRACE)).update(wake_at=now)
