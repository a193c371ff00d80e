"""Going away, coming back and leaving for good."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta

from django.utils import timezone

from games.messages import gameplay as m
from games.models import Address, Player
from games.orders import kinds as o
from games.orders import read_date
from games.services import notifications
from games.services.gameplay.handlers import Result, Seated, handler, require_running
from games.services.gameplay.transaction import LockedGame
from games.services.refused import Refused
from games.wording import ref
from games.words import Message

LONGEST_AWAY = timedelta(days=90)
HEIR = "normal"  # the bot that takes over a seat
NO_MOVE = o.Confirm | o.No | o.Cancel | o.Peek
CHOSEN = (Player.Absence.AWAY, Player.Absence.UNSUBSCRIBED)


def make_absent(locked: LockedGame, player: Player, why: Player.Absence, until: datetime | None = None) -> bool:
    """Returns whether that is news."""
    if (player.absence, player.away_until) == (why, until):
        return False
    if not player.absence and not locked.over:
        locked.announce(m.IsAway(ref(player)))
    player.absence, player.away_until = why, until
    player.save(update_fields=["absence", "away_until"])
    return True


def bring_back(locked: LockedGame, player: Player) -> bool:
    """Returns whether they were absent."""
    was_absent = bool(player.absence)
    if was_absent:
        locked.row.opt_outs.filter(address=player.address).delete()
    if was_absent or player.timeouts:
        player.absence, player.away_until, player.timeouts = "", None, 0
        player.save(update_fields=["absence", "away_until", "timeouts"])
    address = player.address
    if address and (address.failing_since or address.standing != Address.Standing.GOOD):
        address.standing, address.failing_since = Address.Standing.GOOD, None
        address.save(update_fields=["standing", "failing_since"])
    if was_absent and not locked.over:
        locked.announce(m.IsBack(ref(player)))
        locked.reseat()
    return was_absent


def show_up(sender: Seated, orders: Sequence[object]) -> bool:
    """Any order ends an absence that befell a player. One that they chose ends only by play, `back` or `join`."""
    if not orders or any(isinstance(order, o.Away | o.Unsubscribe | o.Erase) for order in orders):
        return False
    plays = any(isinstance(order, o.PlayOrder) and not isinstance(order, NO_MOVE) for order in orders)
    returns = plays or any(isinstance(order, o.Back | o.Join) for order in orders)
    if sender.player.absence in CHOSEN and not returns:
        return False
    if was_absent := bring_back(sender.locked, sender.player):
        sender.locked.update_for(sender.player).remarks.append(m.WelcomeBack())
    return was_absent


def still_absent(player: Player, orders: Sequence[object]) -> list[Message]:
    """For the answer to someone who may think that writing has brought them back."""
    if player.left or player.game.ended or any(isinstance(order, o.Away | o.Unsubscribe) for order in orders):
        return []
    return {Player.Absence.AWAY.value: [m.StillAway()], Player.Absence.UNSUBSCRIBED.value: [m.StillUnsubscribed()]}.get(
        player.absence, []
    )


@handler()
def go_away(sender: Seated, order: o.Away) -> Result:
    require_running(sender.locked)
    player, until = sender.player, None
    if order.until:
        now = timezone.now().astimezone(player.zone)
        day = read_date(order.until, now)
        if not day:
            raise Refused(m.UnreadDate())
        until = datetime.combine(day, time(*divmod(sender.address.person.quiet_end, 60)), player.zone)
        if not now < until <= now + LONGEST_AWAY:
            raise Refused(m.DateOutOfRange(LONGEST_AWAY.days))
    changed = make_absent(sender.locked, player, Player.Absence.AWAY, until)
    return Result(m.YouAreAway(until and until.date()), changed=changed)


@handler()
def come_back(sender: Seated, order: o.Back | o.Join) -> Result:
    """`show_up` has brought them back already."""
    told = m.WelcomeBack() in sender.locked.update_for(sender.player).remarks
    return Result(*() if told else (m.AtTheTable(),), changed=False)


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
        leaver.left, leaver.away_until = how, None
        leaver.save(update_fields=["left", "away_until"])
        locked.close_questions(leaver, lambda _: True)
        drop_mail(locked, leaver)
        locked.roster.players.remove(leaver)
    locked.live = locked.live.with_control(seat.suspect, plan=None)
    locked.drop_questions(seat.suspect)
    if not others:
        seat.bot = HEIR
        seat.save(update_fields=["bot"])
    return m.PlaysOn(tuple(map(ref, others)))


def _others(locked: LockedGame, player: Player) -> list[Player]:
    return [other for other in locked.roster.at(player.seat.suspect) if other != player and other.address]
