"""Going away, coming back and leaving for good."""

from datetime import datetime, time, timedelta

from django.utils import timezone

from games.models import Address, Pending, Player
from games.orders import kinds as o
from games.orders import read_date
from games.outbound.facts import Notice
from games.services import outbox
from games.services.desk import Desk
from games.services.handling import Done, require_running
from games.services.refused import Refused

LONGEST_AWAY = timedelta(days=90)
HEIR = "normal"  # the bot that takes over a seat
STAND_IN = "a stand-in plays your turns and never accuses"


def make_absent(desk: Desk, player: Player, why: Player.Absence, until: datetime | None = None) -> bool:
    """Returns whether that is news."""
    if (player.absence, player.away_until) == (why, until):
        return False
    if not player.absence and not desk.over:
        desk.announce(f"{player.name} is away for now.")
    player.absence, player.away_until = why, until
    player.save(update_fields=["absence", "away_until"])
    return True


def bring_back(desk: Desk, player: Player) -> bool:
    """Returns whether they were absent."""
    was_absent = bool(player.absence)
    if was_absent:
        desk.row.opt_outs.filter(address=player.address).delete()
    if was_absent or player.timeouts:
        player.absence, player.away_until, player.timeouts = "", None, 0
        player.save(update_fields=["absence", "away_until", "timeouts"])
    address = player.address
    if address and (address.failing_since or address.standing != Address.Standing.GOOD):
        address.standing, address.failing_since = Address.Standing.GOOD, None
        address.save(update_fields=["standing", "failing_since"])
    if was_absent and not desk.over:
        desk.announce(f"{player.name} is back.")
        desk.reseat()
    return was_absent


def go_away(desk: Desk, player: Player, order: o.Away) -> Done:
    require_running(desk)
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
    changed = make_absent(desk, player, Player.Absence.AWAY, until)
    return Done(f"You are away {when}. Meanwhile {STAND_IN}. Any order brings you back.", changed)


def come_back(desk: Desk, player: Player, order: o.Back) -> Done:
    """Every order brings a player back, so this one has nothing left to do."""
    return Done("You are at the table.", changed=False)


def unsubscribe(desk: Desk, player: Player, order: o.Unsubscribe) -> Done:
    changed = stop_mail(desk, player.address)
    return Done(f"You will get no more mail from this game: {STAND_IN}. Any order brings you back.", changed)


def stop_mail(desk: Desk, address: Address | None) -> bool:
    """For every seat that the address serves. Returns whether that is news."""
    changed = False
    for player in desk.company.players:
        if address and player.address == address:
            changed |= make_absent(desk, player, Player.Absence.UNSUBSCRIBED)
            drop_mail(desk, player)
    return changed


def drop_mail(desk: Desk, player: Player) -> None:
    """A clock starts with its mail, so one that waited for theirs is set afresh, and any partner is asked."""
    outbox.drop_unsent(player=player)
    if any(clock.since is None for clock in desk.clocks if clock.seat_id == player.seat_id):
        desk.drop_clocks(player.seat.suspect)


def ask_to_resign(desk: Desk, player: Player, order: o.Resign) -> Done:
    require_running(desk)
    heir = "your partners" if _others(desk, player) else "a bot"
    desk.ask_player(player, "resign", f"Resigning hands your seat to {heir} for good. Reply CONFIRM to resign.")
    return Done(changed=False)


def resign(desk: Desk, player: Player, question: Pending, yes: bool) -> Done:
    require_running(desk)
    if not yes:
        return Done("You keep your seat.", changed=False)
    heir = leave(desk, player, Player.Leaving.RESIGNED)
    desk.announce(f"{player.name} has resigned, and {heir} on.")
    farewell = f"You have left the game, and {heir} on. Your link and these mails no longer work."
    outbox.notify(
        player.address, "farewell", Notice(subject="you have resigned", paragraphs=(farewell,)), game=desk.row
    )
    return Done(farewell)


def leave(desk: Desk, player: Player, how: Player.Leaving) -> str:
    """Take a player from their seat: their link, reply addresses and plan die. Returns who plays on."""
    seat, others = player.seat, _others(desk, player)
    for leaver in [player] if others else desk.company.at(seat.suspect):
        leaver.left, leaver.away_until = how, None
        leaver.save(update_fields=["left", "away_until"])
        leaver.questions.update(open=False)
        drop_mail(desk, leaver)
        desk.company.players.remove(leaver)
    desk.sitting = desk.sitting.with_chair(seat.suspect, plan=None)
    desk.drop_questions(seat.suspect)
    if others:
        return f"{' & '.join(other.name for other in others)} {'plays' if len(others) == 1 else 'play'}"
    seat.bot = HEIR
    seat.save(update_fields=["bot"])
    return "a bot plays"


def _others(desk: Desk, player: Player) -> list[Player]:
    return [other for other in desk.company.at(player.seat.suspect) if other != player and other.address]
