"""Going away, coming back and leaving for good."""

from datetime import datetime, time, timedelta

from django.utils import timezone

from games.messages.gameplay import AskToResign
from games.models import Address, Player, Question
from games.orders import kinds as o
from games.orders import read_date
from games.outbound.facts import Notice
from games.services import notifications
from games.services.gameplay.handlers import Done, require_running
from games.services.gameplay.transaction import LockedGame
from games.services.notifications.mail import outbox
from games.services.refused import Refused

LONGEST_AWAY = timedelta(days=90)
HEIR = "normal"  # the bot that takes over a seat
STAND_IN = "a stand-in plays your turns and never accuses"


def make_absent(locked: LockedGame, player: Player, why: Player.Absence, until: datetime | None = None) -> bool:
    """Returns whether that is news."""
    if (player.absence, player.away_until) == (why, until):
        return False
    if not player.absence and not locked.over:
        locked.announce(f"{player.name} is away for now.")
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
        locked.announce(f"{player.name} is back.")
        locked.reseat()
    return was_absent


def go_away(locked: LockedGame, player: Player, order: o.Away) -> Done:
    require_running(locked)
    until, when = None, "until you write again"
    if order.until:
        now = timezone.now().astimezone(player.zone)
        day = read_date(order.until, now)
        if not day:
            raise Refused("bad_date", "I could not tell which day you come back. Name the month, as in 3 January.")
        assert player.person
        until = datetime.combine(day, time(*divmod(player.person.quiet_end, 60)), player.zone)
        if not now < until <= now + LONGEST_AWAY:
            raise Refused("bad_date", f"Name a day from tomorrow to {LONGEST_AWAY.days} days ahead, or resign.")
        when = f"until {day:%A} {day.day} {day:%B}"
    changed = make_absent(locked, player, Player.Absence.AWAY, until)
    return Done(f"You are away {when}. Meanwhile {STAND_IN}. Any order brings you back.", changed)


def come_back(locked: LockedGame, player: Player, order: o.Back) -> Done:
    """Every order brings a player back, so this one has nothing left to do."""
    return Done("You are at the table.", changed=False)


def unsubscribe(locked: LockedGame, player: Player, order: o.Unsubscribe) -> Done:
    changed = stop_mail(locked, player.address)
    return Done(f"You will get no more mail from this game: {STAND_IN}. Any order brings you back.", changed)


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


def ask_to_resign(locked: LockedGame, player: Player, order: o.Resign) -> Done:
    require_running(locked)
    heir = "your partners" if _others(locked, player) else "a bot"
    locked.ask_player(player, AskToResign(), f"Resigning hands your seat to {heir} for good. Reply CONFIRM to resign.")
    return Done(changed=False)


def resign(locked: LockedGame, player: Player, question: Question, yes: bool) -> Done:
    require_running(locked)
    if not yes:
        return Done("You keep your seat.", changed=False)
    heir = leave(locked, player, Player.Leaving.RESIGNED)
    locked.announce(f"{player.name} has resigned, and {heir} on.")
    farewell = f"You have left the game, and {heir} on. Your link and these mails no longer work."
    outbox.notify(
        player.address, "farewell", Notice(subject="you have resigned", paragraphs=(farewell,)), game=locked.row
    )
    return Done(farewell)


def leave(locked: LockedGame, player: Player, how: Player.Leaving) -> str:
    """Take a player from their seat: their link, reply addresses and plan die. Returns who plays on."""
    seat, others = player.seat, _others(locked, player)
    for leaver in [player] if others else locked.roster.at(seat.suspect):
        leaver.left, leaver.away_until = how, None
        leaver.save(update_fields=["left", "away_until"])
        leaver.questions.update(open=False)
        drop_mail(locked, leaver)
        locked.roster.players.remove(leaver)
    locked.live = locked.live.with_control(seat.suspect, plan=None)
    locked.drop_questions(seat.suspect)
    if others:
        return f"{' & '.join(other.name for other in others)} {'plays' if len(others) == 1 else 'play'}"
    seat.bot = HEIR
    seat.save(update_fields=["bot"])
    return "a bot plays"


def _others(locked: LockedGame, player: Player) -> list[Player]:
    return [other for other in locked.roster.at(player.seat.suspect) if other != player and other.address]
