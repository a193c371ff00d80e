"""What the sweep throws away."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games import jobs
from games.models import (
    Address,
    Game,
    Hold,
    Inbound,
    LocalLogin,
    LocalMail,
    Mail,
    Person,
    Player,
    Question,
    RateCounter,
    SpentTicket,
)
from games.models.lobby import Guest, Handover, SignIn
from games.services.lobby.expiry import FORGOTTEN

MAIL_KEPT = timedelta(days=30)
TICKETS_KEPT = timedelta(days=8)
HOLDS_KEPT = timedelta(days=365)
BATCH = 500
USES_OF_AN_ADDRESS = (
    (Player, "address"), (Guest, "address"), (Game, "host"), (Mail, "address"), (Handover, "address"),
    (Handover, "former"),
)  # fmt: skip


def tidy() -> None:
    """Delete what is no longer needed. The sweep calls it every hour; a full batch queues it again."""
    now = timezone.now()
    old = now - MAIL_KEPT
    replies = Inbound.objects.filter(purged=False, received__lt=old).exclude(state=Inbound.State.WAITING)
    oldest_letters = list(LocalMail.objects.order_by("id").values_list("id", flat=True)[:BATCH])
    sizes = [
        _batch(replies.filter(game__ended__lt=old), lambda rows: rows.update(raw=b"", purged=True)),
        _batch(replies.filter(game=None), lambda rows: rows.update(**FORGOTTEN)),
        _batch(Mail.objects.filter(game=None, created__lt=old)),
        _batch(Question.objects.filter(game=None, created__lt=old)),
        _batch(_passers_by().filter(created__lt=old)),
        _batch(LocalMail.objects.filter(id__in=oldest_letters, delivered__lt=old)),
        _batch(RateCounter.objects.filter(resets__lt=now)),
        _batch(SpentTicket.objects.filter(at__lt=now - TICKETS_KEPT)),
        _batch(LocalLogin.objects.filter(at__lt=now - TICKETS_KEPT)),
        _batch(SignIn.objects.filter(expires__lt=now)),
        _batch(Session.objects.filter(expire_date__lt=now)),
        _batch(Hold.objects.filter(game=None, ends__lt=now - HOLDS_KEPT)),
    ]
    if BATCH in sizes:
        jobs.queue("tidy")


def _passers_by() -> QuerySet[Person]:
    """People of whom no game or mail speaks any more. A ban or a complaint must be remembered."""
    people = Person.objects.filter(banned=False).exclude(addresses__standing=Address.Standing.COMPLAINED)
    for model, column in USES_OF_AN_ADDRESS:
        people = people.exclude(Exists(model.objects.filter(**{f"{column}__person": OuterRef("id")})))
    return people


def _batch(rows: QuerySet[Any], dispose: Callable[[QuerySet[Any]], object] = QuerySet.delete) -> int:
    ids = list(rows.values_list("pk", flat=True)[:BATCH])
    if ids:
        with transaction.atomic():
            dispose(rows.model.objects.filter(pk__in=ids))
    return len(ids)
