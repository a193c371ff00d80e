"""Going away, coming back and leaving for good."""

from collections.abc import Sequence
from datetime import date, datetime, time

from django.utils import timezone

from games.messages import gameplay as m
from games.messages.notices import Purpose
from games.messages.person import HolidayGoesOn, HolidayOver, NeedsOwnMailbox, OfferHoliday, OnHoliday
from games.models import Address, Game, Player
from games.models.lobby import Handover
from games.orders import kinds as o
from games.services import notifications
from games.services.accounts import holidays
from games.services.accounts.holidays import LONGEST_AWAY
from games.services.clocks import heartbeat
from games.services.gameplay.days_away import days_of
from games.services.gameplay.handlers import Result, Seated, handler, require_running
from games.services.gameplay.transaction import LockedGame
from games.services.notifications.push import subscriptions
from games.services.refused import Refused
from games.wording import ref
from games.words import Message

HEIR = "normal"  # the bot that takes over a seat


def make_absent(locked: LockedGame, player: Player, why: Player.Absence) -> bool:
    """Returns whether that is news."""
    if player.absence == why:
        return False
    if not player.absence and not locked.over:
        locked.announce(m.IsAway(ref(player)))
    player.absence = why
    if why == Player.Absence.UNSUBSCRIBED:  # no date may restart their mail
        player.away_from = player.away_until = None
    player.save(update_fields=["absence", "away_from", "away_until"])
    return True


def bring_back(locked: LockedGame, player: Player) -> bool:
    """Returns whether they were absent. An absence that has yet to begin stays booked."""
    was_absent = bool(player.absence)
    if was_absent:
        locked.row.opt_outs.filter(address=player.address).delete()
        offers = player.seat.handovers.filter(kind=Handover.Kind.REPLACE, state=Handover.State.OPEN, by_moderator=False)
        offers.update(state=Handover.State.LAPSED)
        locked.close_questions(player, lambda prompt: isinstance(prompt, OfferHoliday))
    if was_absent or player.timeouts or player.silence:
        player.absence, player.away_until, player.timeouts = "", player.away_from and player.away_until, 0
        player.silence = 0
        player.save(update_fields=["absence", "away_until", "timeouts", "silence"])
    address = player.address
    if address and (address.failing_since or address.standing != Address.Standing.GOOD):
        address.standing, address.failing_since = Address.Standing.GOOD, None
        address.save(update_fields=["standing", "failing_since"])
    if was_absent and not locked.over:
        locked.announce(m.IsBack(ref(player)))
        locked.reseat()
    return was_absent


def keep_dates(locked: LockedGame, player: Player) -> None:
    """Begin or end the absence that the player has named, if its time has come."""
    now = heartbeat.steady_now()
    if player.away_from and player.away_from <= now:
        book(player, None, player.away_until)
        make_absent(locked, player, Player.Absence.AWAY)
    _keep_holiday(locked, player, now)
    if player.away_until and player.away_until <= now:
        if player.holiday:
            book(player, None, None)
        else:
            bring_back(locked, player)
            locked.update_for(player).remarks.append(m.WelcomeBack())


def _keep_holiday(locked: LockedGame, player: Player, now: datetime) -> None:
    """Once as it begins, so that they can come back to this game alone, and once as it ends."""
    holiday = player.holiday_at(now)
    if holiday == player.holiday or locked.over:
        return
    player.holiday = holiday
    player.save(update_fields=["holiday"])
    if holiday and player.absence in ("", Player.Absence.TIMEOUTS):
        make_absent(locked, player, Player.Absence.AWAY)
    elif not holiday and player.absence == Player.Absence.AWAY and (player.away_from or not player.away_until):
        bring_back(locked, player)
        if player.holiday_span:  # whoever called it off needs no mail from each game to say so
            locked.update_for(player).remarks.append(m.WelcomeBack())


def follow_holiday_now(sender: Seated) -> None:
    """Their other games follow as they are woken."""
    for player in sender.locked.roster.players:
        if player.address and player.address == sender.address:
            player.address.person = sender.address.person
            _keep_holiday(sender.locked, player, timezone.now())


def begin_on_holiday(locked: LockedGame) -> None:
    """At the deal. They still get their cards, and so a way to play after all."""
    for player in locked.roster.players:
        _keep_holiday(locked, player, timezone.now())
        if player.absence == Player.Absence.AWAY and player.person and player.person.holiday_back:
            update = locked.update_for(player)
            update.purpose, update.remarks = Purpose.OPENING, [OnHoliday(None, player.person.holiday_back)]


def show_up(sender: Seated, orders: Sequence[object]) -> bool:
    """Only play, `back` or `join` ends an absence; but any order shows that mail gets through again."""
    player = sender.player
    if not orders or any(isinstance(order, o.Away | o.Holiday | o.Unsubscribe | o.Erase) for order in orders):
        return False
    if player.absence not in ("", Player.Absence.UNDELIVERABLE) and not any(_returns(sender, each) for each in orders):
        return False
    if was_absent := bring_back(sender.locked, player):
        sender.locked.update_for(player).remarks.append(m.WelcomeBack())
    return was_absent


def _returns(sender: Seated, order: object) -> bool:
    if isinstance(order, o.Confirm):
        return any(question.seat_id for question in sender.locked.roster.questions_to(sender.player))
    return isinstance(order, o.Back | o.Join | o.PlayOrder) and not isinstance(order, o.No | o.Cancel | o.Peek)


def still_absent(player: Player, orders: Sequence[object], said: Sequence[Message]) -> list[Message]:
    """For the answer to someone who may think that writing has brought them back."""
    leaving = any(isinstance(order, o.Away | o.Unsubscribe) for order in orders)
    if (
        leaving
        or any(isinstance(each, OnHoliday) for each in said)
        or player.left
        or player.game.ended
        or not player.absence
    ):
        return []
    return [m.StillUnsubscribed() if player.absence == Player.Absence.UNSUBSCRIBED else m.StillAway()]


@handler()
def go_away(sender: Seated, order: o.Away) -> Result:
    locked, player = sender.locked, sender.player
    require_running(locked)
    if player.absence == Player.Absence.UNSUBSCRIBED:
        return Result(m.StillUnsubscribed(), changed=False)
    now = timezone.now().astimezone(player.zone)
    first, back = days_of(order, now)
    morning = time(*divmod(player.quiet_hours[1], 60))
    since = datetime.combine(first, time(), player.zone) if first else None
    until = datetime.combine(back, morning, player.zone) if back else None
    if any(moment > now + LONGEST_AWAY for moment in filter(None, (since, until))):
        raise Refused(m.DateOutOfRange(LONGEST_AWAY.days))
    changed = book(player, since, until)
    if not since:
        changed |= make_absent(locked, player, Player.Absence.AWAY)
    if sender.origin.proves_inbox and _plays_elsewhere(sender, first or now.date()):
        locked.ask_player(player, OfferHoliday(*holidays.checked(first, back, now.date())))
    return Result(m.YouWillBeAway(first, back) if first else m.YouAreAway(back), changed=changed)


def _plays_elsewhere(sender: Seated, day: date) -> bool:
    seats = sender.address.players.filter(left="", game__status=Game.Status.RUNNING).exclude(game=sender.locked.row)
    return not sender.address.person.on_holiday(day) and seats.exists()


def book(player: Player, since: datetime | None, until: datetime | None) -> bool:
    """Returns whether that is news."""
    changed = (player.away_from, player.away_until) != (since, until)
    player.away_from, player.away_until = since, until
    player.save(update_fields=["away_from", "away_until"])
    return changed


@handler()
def come_back(sender: Seated, order: o.Back | o.Join) -> Result:
    """`show_up` has ended any absence that had begun."""
    player, now = sender.player, timezone.now()
    returned = m.WelcomeBack() in sender.locked.update_for(player).remarks
    span = player.holiday_span if isinstance(order, o.Back) else None
    if span and now < span[1] and (span[0] <= now or not returned):
        if not sender.origin.proves_inbox:
            return Result(HolidayGoesOn() if span[0] <= now else NeedsOwnMailbox(), changed=book(player, None, None))
        holidays.cancel(sender.address.person)
        follow_holiday_now(sender)
        return Result(HolidayOver())
    if returned:
        return Result(changed=False)
    called_off = book(player, None, None)
    return Result(m.AbsenceCalledOff() if called_off else m.AtTheTable(), changed=called_off)


@handler()
def unsubscribe(sender: Seated, order: o.Unsubscribe) -> Result:
    return Result(m.Unsubscribed(), changed=stop_mail(sender.locked, sender.address))


def stop_mail(locked: LockedGame, address: Address | None) -> bool:
    """For every seat that the address serves. Returns whether that is news."""
    changed = False
    for player in locked.roster.players:
        if address and player.address == address:
            changed |= make_absent(locked, player, Player.Absence.UNSUBSCRIBED)
            drop_mail(locked, player)
    return changed


def drop_mail(locked: LockedGame, player: Player) -> None:
    """A clock starts with its mail, so one that waited for theirs is set afresh, and any partner is asked."""
    notifications.withdraw(player=player)
    if any(clock.since is None for clock in locked.clocks if clock.seat_id == player.seat_id):
        locked.drop_clocks(player.seat.suspect)


@handler()
def ask_to_resign(sender: Seated, order: o.Resign) -> Result:
    require_running(sender.locked)
    sender.locked.ask_player(sender.player, m.AskToResign(partnered=bool(_others(sender.locked, sender.player))))
    return Result(changed=False)


@handler()
def resign(sender: Seated, prompt: m.AskToResign, yes: bool) -> Result:
    locked = sender.locked
    require_running(locked)
    if not yes:
        return Result(m.SeatKept(), changed=False)
    heir = leave(locked, sender.player, Player.Leaving.RESIGNED)
    locked.announce(m.HasResigned(ref(sender.player), heir))
    notifications.notify(sender.address, m.YouResigned(heir), game=locked.row)
    return Result(m.YouResigned(heir))


def leave(locked: LockedGame, player: Player, how: Player.Leaving) -> m.PlaysOn:
    """Take a player from their seat: their link, reply addresses and plan die."""
    seat, others = player.seat, _others(locked, player)
    for leaver in [player] if others else locked.roster.at(seat.suspect):
        leaver.left, leaver.away_from, leaver.away_until = how, None, None
        leaver.save(update_fields=["left", "away_from", "away_until"])
        locked.close_questions(leaver, lambda _: True)
        drop_mail(locked, leaver)
        subscriptions.end_for_seat(leaver)
        locked.roster.players.remove(leaver)
    locked.live = locked.live.with_control(seat.suspect, plan=None)
    locked.drop_questions(seat.suspect)
    if not others:
        seat.bot = HEIR
        seat.save(update_fields=["bot"])
    return m.PlaysOn(tuple(map(ref, others)))


def _others(locked: LockedGame, player: Player) -> list[Player]:
    return [other for other in locked.roster.at(player.seat.suspect) if other != player and other.address]
