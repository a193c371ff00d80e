"""Waking time: the hours in which a player's clock runs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

Span = tuple[datetime, datetime]
FOREVER = datetime.max.replace(tzinfo=UTC)
MINUTES_A_DAY = 24 * 60
LONGEST_QUIET = 14 * 60


@dataclass(frozen=True)
class Hours:
    zone: ZoneInfo
    quiet_start: int  # minutes after midnight
    quiet_end: int

    def after(self, start: datetime, seconds: float, holds: Iterable[Span] = ()) -> datetime | None:
        """When so many waking seconds will have passed outside the holds; None if a hold with no end comes first."""
        left = timedelta(seconds=seconds)
        for free_from, free_until in _between(start, holds):
            for begin, end in self._awake(free_from, free_until):
                if left <= end - begin:
                    return begin + left
                left -= end - begin
        return None

    def next_awake(self, now: datetime) -> Span:
        """What is left of the waking day, or in quiet hours the next one."""
        return next(self._awake(now, FOREVER))

    def _awake(self, start: datetime, stop: datetime) -> Iterator[Span]:
        first = start.astimezone(self.zone).date() - timedelta(days=1)
        for day in (first + timedelta(days=n) for n in count()):
            bedtime = day + timedelta(days=self.quiet_start <= self.quiet_end)
            begin, end = max(self._at(day, self.quiet_end), start), min(self._at(bedtime, self.quiet_start), stop)
            if begin >= stop:
                return
            if begin < end:
                yield begin, end

    def _at(self, day: date, minutes: int) -> datetime:
        # In UTC, because a difference between local times ignores a change to summer time.
        return datetime.combine(day, time(*divmod(minutes, 60)), self.zone).astimezone(UTC)


def outside(start: datetime, stop: datetime, holds: Iterable[Span]) -> timedelta:
    """How much of that time lay in no hold."""
    free = (min(until, stop) - since for since, until in _between(start, holds) if since < stop)
    return sum(free, timedelta())


def _between(start: datetime, holds: Iterable[Span]) -> Iterator[Span]:
    for began, ends in sorted(holds):
        if start < began:
            yield start, began
        start = max(start, ends)
    if start < FOREVER:
        yield start, FOREVER
