"""Stop clocks, start them again, and add time."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Hold, Seat
from games.services.gameplay.transaction import LockedGame


def hold(locked: LockedGame, reason: Hold.Reason, seat: Seat | None = None, ends: datetime | None = None) -> Hold:
    """Stop a seat's clocks, or everyone's. The reasons in `Hold.PAUSES` stop play as well."""
    locked.holds.append(Hold.objects.create(game=locked.row, seat=seat, reason=reason, ends=ends))
    locked.table_sees = True
    return locked.holds[-1]


def in_force(locked: LockedGame, reason: Hold.Reason, seat: Seat | None = None) -> list[Hold]:
    now, seat_id = timezone.now(), seat and seat.id
    return [h for h in locked.holds if (h.reason, h.seat_id) == (reason, seat_id) and (not h.ends or h.ends > now)]


def lift(locked: LockedGame, reason: Hold.Reason, seat: Seat | None = None) -> bool:
    """End such holds now. Returns whether there was one."""
    lifted, now = in_force(locked, reason, seat), timezone.now()
    for each in lifted:
        each.ends = now
        each.save(update_fields=["ends"])
        if locked.row.asleep_since and reason in Hold.PAUSES:
            locked.row.asleep_since += now - max(each.began, locked.row.asleep_since)
    for clock in locked.clocks if lifted else ():
        clock.due_at = None  # it may have counted on the hold lasting longer
    locked.table_sees = True
    return bool(lifted)


def extend(locked: LockedGame, by: timedelta, seat: Seat | None = None) -> list[str]:
    """Add waking time to the decisions that the table waits for. Returns the seats that got it."""
    extended = [c for c in locked.clocks if c.allowed and (c.seat_id == seat.id if seat else c.binding)]
    for clock in extended:
        clock.extra += int(by.total_seconds())
        clock.save(update_fields=["extra"])
    locked.table_sees = True
    return [suspect for suspect, s in locked.roster.seats.items() if any(c.seat_id == s.id for c in extended)]
