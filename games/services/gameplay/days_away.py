"""Which days an order to go away means."""

from datetime import date, datetime, timedelta

from games.messages import gameplay as m
from games.orders import kinds as o
from games.orders import read_date
from games.services.accounts.holidays import LONGEST_AWAY
from games.services.refused import Refused

JUST_PAST = timedelta(days=14)  # a first day within this has gone by, and is not next year's
TODAY = ("today", "now")


def days_of(order: o.Away | o.Holiday, now: datetime) -> tuple[date | None, date | None]:
    """The first day away, unless that is today, and the day of the return."""
    if order.since and order.until and order.since.isdecimal():  # "9 to 12 February"
        last = _day(order.until, now)
        before = (last - timedelta(days=n) for n in range(31))
        if not (day := next((day for day in before if day.day == int(order.since)), None)):
            raise Refused(m.UnreadDate())
        return day if day > now.date() else None, last + timedelta(days=1)
    first = _day(order.since, now) if order.since and order.since.lower() not in TODAY else None
    if order.since and first and first > (now + LONGEST_AWAY).date():  # "4 January" on that day, or just after it
        first = None if _day(order.since, now - JUST_PAST) <= now.date() else first
    start = datetime.combine(first, now.timetz()) if first else now
    if not order.until:
        return first, None
    if order.since and not order.until.lower().startswith("for "):  # "from Monday to Sunday" takes in both days
        return first, _day(order.until, start - timedelta(days=1)) + timedelta(days=1)
    return first, _day(order.until, start)


def _day(typed: str, now: datetime) -> date:
    day = read_date(typed, now)
    if not day:
        raise Refused(m.UnreadDate())
    return day
