"""A person's one holiday. It is kept with the person, and each of their games follows it when it is next woken."""

from datetime import date, timedelta

from django.utils import timezone

from games import jobs
from games.messages.gameplay import DateOutOfRange
from games.messages.person import HolidayBackwards, OnHoliday
from games.models import Game, Person, Player
from games.services.refused import Refused

LONGEST_AWAY = timedelta(days=90)
NO_HOLIDAY = dict.fromkeys(("holiday_first", "holiday_back", "holiday_booked"))


def checked(first: date | None, back: date | None, today: date) -> tuple[date | None, date]:
    """The first day, unless it has come, and the day of the return. With none named, that is as late as it can be."""
    start = max(first or today, today)
    if start - today > LONGEST_AWAY or (back and back - start > LONGEST_AWAY + timedelta(days=1)):
        raise Refused(DateOutOfRange(LONGEST_AWAY.days))
    if back and back <= start:
        raise Refused(HolidayBackwards())
    return start if start > today else None, back or start + LONGEST_AWAY


def book(person: Person, first: date | None, back: date) -> OnHoliday:
    """In place of any other."""
    _keep(person, holiday_first=first, holiday_back=back, holiday_booked=timezone.now())
    return OnHoliday(first, back)


def cancel(person: Person) -> None:
    _keep(person, **NO_HOLIDAY)


def _keep(person: Person, **days: object) -> None:
    for name, value in days.items():
        setattr(person, name, value)
    person.save(update_fields=list(days))
    theirs = Player.objects.filter(address__person=person, left="").values("game")
    games = Game.objects.filter(id__in=theirs, status=Game.Status.RUNNING)
    # The caller may hold one game's lock, so it must wait for no other. Should the task for a game that is busy
    # now be lost, that game still catches up before any of its deadlines.
    free = list(games.select_for_update(skip_locked=True, no_key=True).values_list("id", flat=True))
    Game.objects.filter(id__in=free).update(wake_at=jobs.sweep_time())
    for game_id in games.values_list("id", flat=True):
        jobs.queue("wake_game", game_id)
