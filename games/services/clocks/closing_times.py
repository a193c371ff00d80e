"""When a round closes."""

from collections.abc import Iterable
from datetime import UTC, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from games.services.clocks.quiet_hours import FOREVER, Span

HOURS = {"twice_a_day": (14, 21), "daily": (21,)}


def first_from(earliest: datetime, often: str, zone: ZoneInfo, holds: Iterable[Span]) -> datetime | None:
    """The first closing time that is not earlier, and lies in no hold; None if a hold with no end comes first."""
    holds, today = list(holds), earliest.astimezone(zone).date()
    days = (today + timedelta(days=n) for n in count())
    times = (datetime.combine(day, time(hour), zone).astimezone(UTC) for day in days for hour in HOURS[often])
    for closing in times:
        held_until = max((ends for began, ends in holds if began <= closing < ends), default=None)
        if held_until == FOREVER:
            break
        if closing >= earliest and not held_until:
            return closing
    return None
