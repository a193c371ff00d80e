"""Know when the server was not listening, so that nobody's time runs out meanwhile."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.models import Heartbeat, Hold

SWEEP, COLLECT, TIDY = "sweep", "collect", "tidy"
GAP = timedelta(minutes=3)  # a longer silence is an outage
STEP = timedelta(seconds=10)  # an idle server writes no more often than this
REASONS = {SWEEP: Hold.Reason.OUTAGE, COLLECT: Hold.Reason.COLLECTING}


def last(name: str) -> datetime | None:
    return Heartbeat.objects.filter(name=name).values_list("at", flat=True).first()


def beat(name: str, now: datetime) -> None:
    """Record a sweep, or a collection of mail that began at `now` and succeeded; give back the time of a gap."""
    before = last(name)
    if before is None:
        Heartbeat.objects.get_or_create(name=name, defaults={"at": now})
    elif now - before >= STEP:
        with transaction.atomic():
            if Heartbeat.objects.filter(name=name, at=before).update(at=now) and now - before > GAP:
                Hold.objects.create(reason=REASONS[name], began=before, ends=now)


def due(name: str, now: datetime, every: timedelta) -> bool:
    """True for one caller in each period."""
    pulse, new = Heartbeat.objects.get_or_create(name=name, defaults={"at": now})
    return new or (now - pulse.at >= every and bool(Heartbeat.objects.filter(name=name, at=pulse.at).update(at=now)))


def heard_until() -> datetime:
    """Every reply that arrived before this moment is stored, and every outage before it is on record."""
    now = timezone.now()
    pulses = dict(Heartbeat.objects.values_list("name", "at"))
    swept = pulses.get(SWEEP, now)
    heard = now if now - swept <= GAP else swept
    return min(heard, pulses.get(COLLECT, now - timedelta(days=365))) if settings.IMAP_URL else heard
