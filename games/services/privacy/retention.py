"""What the sweep throws away."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games import jobs
from games.models import (
    Hold,
    Inbound,
    LocalLogin,
    LocalMail,
    Mail,
    Person,
    Question,
    RateCounter,
    SpentTicket,
)
from games.models.lobby import Erasure, SignIn
from games.services.accounts.holidays import NO_HOLIDAY
from games.services.lobby.expiry import FORGOTTEN
from games.services.notifications.chat import webhooks
from games.services.privacy import erasure
from games.services.privacy.traces import passers_by

MAIL_KEPT = timedelta(days=30)
TICKETS_KEPT = timedelta(days=8)
HOLDS_KEPT = timedelta(days=365)
BATCH = 500


def tidy() -> None:
    """Delete what is no longer needed, or wanted. The sweep calls it every hour; a full batch queues it again."""
    now = timezone.now()
    old = now - MAIL_KEPT
    replies = Inbound.objects.filter(purged=False, received__lt=old).exclude(state=Inbound.State.WAITING)
    oldest_letters = list(LocalMail.objects.order_by("id").values_list("id", flat=True)[:BATCH])
    sizes = [
        _batch(replies.filter(game__ended__lt=old), lambda rows: rows.update(raw=b"", purged=True)),
        _batch(replies.filter(game=None), lambda rows: rows.update(**FORGOTTEN)),
        _batch(Mail.objects.filter(game=None, created__lt=old)),
        _batch(Question.objects.filter(game=None, created__lt=old)),
        _batch(passers_by().filter(created__lt=old)),
        _batch(LocalMail.objects.filter(id__in=oldest_letters, delivered__lt=old)),
        _batch(Person.objects.filter(holiday_back__lt=old.date()), lambda rows: rows.update(**NO_HOLIDAY)),
        _batch(RateCounter.objects.filter(resets__lt=now)),
        _batch(SpentTicket.objects.filter(at__lt=now - TICKETS_KEPT)),
        _batch(LocalLogin.objects.filter(at__lt=now - TICKETS_KEPT)),
        _batch(SignIn.objects.filter(expires__lt=now)),
        _batch(Session.objects.filter(expire_date__lt=now)),
        _batch(Hold.objects.filter(game=None, ends__lt=now - HOLDS_KEPT)),
    ]
    webhooks.forget_unused()
    if BATCH in sizes:
        jobs.queue("tidy")
    for person_id in Erasure.objects.values_list("person", flat=True):
        erasure.carry_out(person_id)


def _batch(rows: QuerySet[Any], dispose: Callable[[QuerySet[Any]], object] = QuerySet.delete) -> int:
    ids = list(rows.values_list("pk", flat=True)[:BATCH])
    if ids:
        with transaction.atomic():
            dispose(rows.model.objects.filter(pk__in=ids))
    return len(ids)
