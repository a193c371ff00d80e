"""The orders for a holiday in all one's games."""

from dataclasses import dataclass
from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone

from games.messages import person as m
from games.models import Address
from games.orders import kinds as o
from games.services.accounts import holidays
from games.services.gameplay import absence
from games.services.gameplay.days_away import days_of
from games.services.gameplay.handlers import InPerson, Result, Seated, Sender, handler
from games.services.refused import Refused


@dataclass(frozen=True)
class BookHoliday:
    first: date | None
    back: date | None


@dataclass(frozen=True)
class CancelHoliday:
    pass


def now_for(address: Address) -> datetime:
    """In their own time zone or, if they have named none, in that of their latest game."""
    player = None if address.person.time_zone else address.players.select_related("game").order_by("id").last()
    zone = player.zone if player else ZoneInfo(address.person.time_zone or settings.CLUE_TIME_ZONE)
    return timezone.now().astimezone(zone)


def offer_for(address: Address, order: o.Away | o.Holiday) -> m.OfferHoliday:
    now = now_for(address)
    return m.OfferHoliday(*holidays.checked(*days_of(order, now), now.date()))


@handler()
def book(sender: Sender, order: o.Holiday | BookHoliday) -> Result:
    if not sender.origin.proves_inbox:
        raise Refused(m.NeedsOwnMailbox())
    now = timezone.now().astimezone(sender.player.zone) if isinstance(sender, Seated) else now_for(sender.address)
    days = days_of(order, now) if isinstance(order, o.Holiday) else (order.first, order.back)
    said = holidays.book(sender.address.person, *holidays.checked(*days, now.date()))
    if isinstance(sender, Seated):
        absence.follow_holiday_now(sender)
    return Result(said)


@handler()
def go_away(sender: InPerson, order: o.Away) -> Result:
    return Result(then=[o.Holiday(order.until, order.since)])


@handler()
def answer_offer(sender: Sender, offer: m.OfferHoliday, yes: bool) -> Result:
    if not yes:
        return Result(m.HolidayDeclined(), changed=False)
    if isinstance(sender, Seated):  # the holiday takes the place of this game's own dates, so that it ends as one
        absence.book(sender.player, None, None)
    return Result(then=[BookHoliday(offer.first, offer.back)])


@handler()
def cancel(sender: InPerson, order: o.Back | CancelHoliday) -> Result:
    booked = sender.address.person.holiday_ends_after(now_for(sender.address).date())
    holidays.cancel(sender.address.person)
    return Result(m.HolidayOver() if booked else m.NoHoliday(), changed=booked)
