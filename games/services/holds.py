"""Stop clocks, start them again, and add time."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Hold, Seat
from games.services.desk import Desk


def hold(desk: Desk, reason: Hold.Reason, seat: Seat | None = None, ends: datetime | None = None) -> Hold:
    """Stop a seat's clocks, or everyone's. The reasons in `Hold.PAUSES` stop play as well."""
    desk.holds.append(Hold.objects.create(game=desk.row, seat=seat, reason=reason, ends=ends))
    desk.table_sees = True
    return desk.holds[-1]


def in_force(desk: Desk, reason: Hold.Reason, seat: Seat | None = None) -> list[Hold]:
    now, seat_id = timezone.now(), seat and seat.id
    return [h for h in desk.holds if (h.reason, h.seat_id) == (reason, seat_id) and (not h.ends or h.ends > now)]


def lift(desk: Desk, reason: Hold.Reason, seat: Seat | None = None) -> bool:
    """End such holds now. Returns whether there was one."""
    lifted, now = in_force(desk, reason, seat), timezone.now()
    for each in lifted:
        each.ends = now
        each.save(update_fields=["ends"])
        if desk.row.asleep_since and reason in Hold.PAUSES:
            desk.row.asleep_since += now - max(each.began, desk.row.asleep_since)
    for clock in desk.clocks if lifted else ():
        clock.due_at = None  # it may have counted on the hold lasting longer
    desk.table_sees = True
    return bool(lifted)


def extend(desk: Desk, by: timedelta, seat: Seat | None = None) -> list[str]:
    """Add waking time to the decisions that the table waits for. Returns the seats that got it."""
    extended = [c for c in desk.clocks if c.allowed and (c.seat_id == seat.id if seat else c.binding)]
    for clock in extended:
        clock.extra += int(by.total_seconds())
        clock.save(update_fields=["extra"])
    desk.table_sees = True
    return [suspect for suspect, s in desk.company.seats.items() if any(c.seat_id == s.id for c in extended)]
