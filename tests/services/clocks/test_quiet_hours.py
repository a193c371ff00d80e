from datetime import UTC, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from games.services.clocks.quiet_hours import FOREVER, Hours

LONDON = ZoneInfo("Europe/London")
USUAL = Hours(LONDON, 22 * 60, 8 * 60)


def at(text, zone=LONDON):
    return datetime.fromisoformat(text).replace(tzinfo=zone).astimezone(UTC)


@pytest.mark.parametrize(
    ("hours", "start", "waking", "end"),
    [
        (USUAL, "2027-01-04 09:15", 14, "2027-01-05 09:15"),
        (USUAL, "2027-01-04 23:00", 2, "2027-01-05 10:00"),
        (USUAL, "2027-01-04 20:00", 2, "2027-01-04 22:00"),
        (USUAL, "2027-03-27 12:00", 14, "2027-03-28 12:00"),  # summer time begins in the quiet hours
        (USUAL, "2027-10-30 12:00", 14, "2027-10-31 12:00"),
        (Hours(LONDON, 9 * 60, 17 * 60), "2027-03-27 23:00", 4, "2027-03-28 04:00"),  # and in the waking ones
        (Hours(LONDON, 9 * 60, 17 * 60), "2027-10-30 23:00", 4, "2027-10-31 02:00"),
        (Hours(LONDON, 0, 0), "2027-01-04 09:00", 42, "2027-01-06 03:00"),
    ],
)
def test_a_deadline_counts_waking_hours_only(hours, start, waking, end):
    assert hours.after(at(start), waking * 3600) == at(end)


def test_overlapping_holds_count_once_and_one_with_no_end_stops_the_clock():
    holds = [(at("2027-01-04 10:00"), at("2027-01-04 13:00")), (at("2027-01-04 11:00"), at("2027-01-04 12:00"))]
    assert USUAL.after(at("2027-01-04 09:00"), 7200, holds) == at("2027-01-04 14:00")
    assert USUAL.after(at("2027-01-04 09:00"), 7200, [*holds, (at("2027-01-04 13:30"), FOREVER)]) is None


@pytest.mark.parametrize("run", range(25))
def test_it_agrees_with_counting_quarter_hours(run):
    luck, quarter = Random(run), timedelta(minutes=15)
    zone = ZoneInfo(luck.choice(["Europe/London", "Asia/Kathmandu", "America/New_York", "Australia/Lord_Howe"]))
    quiet_start = luck.choice([*range(4, 24), 0]) * 60
    quiet_end = luck.choice([h for h in range(1, 15) if (quiet_start // 60 + h) % 24 not in (1, 2, 3)])
    hours = Hours(zone, quiet_start, (quiet_start + quiet_end * 60) % 1440)
    start = at(luck.choice(["2027-03-13 00:00", "2027-03-27 00:00", "2027-04-02 00:00"])) + luck.randrange(96) * quarter
    holds = [(began := start + luck.randrange(-20, 200) * quarter, began + luck.randrange(60) * quarter) for _ in "ab"]
    now, left = start, 14 * 4
    while left:
        local = now.astimezone(zone)
        quiet = (local.hour * 60 + local.minute - quiet_start) % 1440 < quiet_end * 60
        left -= not quiet and not any(began <= now < ends for began, ends in holds)
        now += quarter
    assert hours.after(start, 14 * 3600, holds) == now
