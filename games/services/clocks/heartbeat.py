"""Know when the server was not listening, so that nobody's time runs out meanwhile."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.models import Heartbeat, Hold

SWEEP, COLLECT, TIDY = "sweep", "collect", "tidy"
GAP = timedelta(minutes=3)  # a longer silence is an outage
STEP = timedelta(seconds=10)  # an idle server writes no more often than this
SET_BACK = timedelta(seconds=30)  # less may be two machines that disagree
SETTLING = timedelta(minutes=1)
REASONS = {SWEEP: Hold.Reason.OUTAGE, COLLECT: Hold.Reason.COLLECTING}


def last(name: str) -> datetime | None:
    return Heartbeat.objects.filter(name=name).values_list("at", flat=True).first()


def beat(name: str, now: datetime, on_jump: Callable[[datetime, datetime], None] | None = None) -> None:
    """Record a sweep, or a collection of mail that began at `now` and succeeded; give back the time of a gap.

    `on_jump(before, now)` is called once for such a gap, and for a clock that has been set back.
    """
    before = last(name)
    if before is None:
        Heartbeat.objects.get_or_create(name=name, defaults={"at": now})
    elif now - before >= STEP or before - now > SET_BACK:
        with transaction.atomic():
            if not Heartbeat.objects.filter(name=name, at=before).update(at=now):
                return
            if now - before > GAP:
                Hold.objects.create(reason=REASONS[name], began=before, ends=now)
            if on_jump and not before < now <= before + GAP:
                on_jump(before, now)


def steady_now() -> datetime:
    """The time, for what cannot be undone. One that has just leapt ahead is believed only once it has stayed so."""
    now = timezone.now()
    swept = last(SWEEP) or now
    if now - swept > GAP:
        return swept
    leaps = Hold.objects.filter(game=None, reason=Hold.Reason.OUTAGE, ends__gt=now - SETTLING)
    return min(leaps.values_list("began", flat=True), default=now)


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
