"""Limits on what one person or address can make the server do. A period begins with its first use."""

import hashlib
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import Case, F, Q, When
from django.utils import timezone

from games.models import RateCounter, SpentTicket

DAY = timedelta(days=1)
IDLE_ANSWERS = 10  # a day, to one person's mail that changed nothing
PROMPTS = 3  # a day, to one recipient, of each of: address confirmations, sign-in links, nudges


def take(what: str, whose: object, limit: int, per: timedelta = DAY) -> bool:
    """Use one, if one is left. A single UPDATE decides, so two callers cannot both have the last."""
    key, now = _digest(what, whose), timezone.now()
    RateCounter.objects.bulk_create([RateCounter(key=key, resets=now + per)], ignore_conflicts=True)
    over = Q(resets__lte=now)
    return bool(
        RateCounter.objects.filter(over | Q(used__lt=limit), key=key).update(
            used=Case(When(over, then=1), default=F("used") + 1),
            resets=Case(When(over, then=now + per), default=F("resets")),
        )
    )


def used(what: str, whose: object) -> int:
    counter = RateCounter.objects.filter(key=_digest(what, whose), resets__gt=timezone.now()).first()
    return counter.used if counter else 0


def spend_ticket(ticket: object) -> bool:
    """Whether this is the first time that a form is sent."""
    try:
        with transaction.atomic():
            SpentTicket.objects.create(key=_digest("form", ticket))
    except IntegrityError:
        return False
    return True


def return_ticket(ticket: object) -> None:
    SpentTicket.objects.filter(key=_digest("form", ticket)).delete()


def _digest(what: str, whose: object) -> str:
    return hashlib.sha256(f"{what}:{whose}".encode()).hexdigest()
