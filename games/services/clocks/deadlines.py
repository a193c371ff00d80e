"""Deadlines. They are columns, worked out from when each clock started, the quiet hours and the holds."""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta

from django.db.models import Case, F, Q, When
from django.utils import timezone

from games.models import Clock, Game, Hold, Player
from games.play import rounds
from games.play.live_game import LiveGame
from games.rules.choices import step_of
from games.services.clocks import closing_times
from games.services.clocks.quiet_hours import FOREVER, Hours, Span
from games.store import Roster

HOUR = 3600
PACES = {"week": 14 * HOUR, "brisk": 4 * HOUR, "relaxed": 42 * HOUR, "none": None}
FOR_A_CARD = 2 * HOUR
FOR_A_ROUND = 7 * HOUR  # at the usual pace: a round has half of what a turn has
UNDELIVERABLE_FOR = timedelta(hours=24)
LONGEST_SLEEP = timedelta(days=14)
NOTICE = timedelta(days=3)  # before a sleeping game ends
ANYONE_RESUMES_AFTER = timedelta(days=7)  # a host's pause
LONGEST_PAUSE = timedelta(days=28)
# With no deadlines, a silent player is reminded after a week of waking hours, and is absent after four.
SILENT_UNTIL_REMINDED, SILENT_UNTIL_ABSENT = 7 * 14 * HOUR, 28 * 14 * HOUR


def asked_for(live: LiveGame, roster: Roster) -> Iterator[Clock]:
    """An unsaved clock for each decision that a person has to make."""
    table = live.game.table
    if table.over or live.asleep:
        return
    row, turn, full = roster.game, table.turn, PACES[table.options.pace]
    control, step = live.controls[turn.seat], step_of(table, turn.seat)
    if table.options.in_rounds and step == "move":
        for seat in map(roster.seats.__getitem__, rounds.missing(live) if rounds.is_open(live) else ()):
            yield Clock(game=row, seat=seat, kind=Clock.Kind.ROUND, about=str(turn.began), allowed=full and full // 2)
    elif step and not (control.bot or control.absent or (step == "move" and control.plan)):
        about = f"{turn.began} {step}" + " rolled" * bool(turn.dice)
        yield Clock(game=row, seat=roster.seats[turn.seat], kind=Clock.Kind.TURN, about=about, allowed=full)
    for debt in table.debts:
        if not live.shows_by_itself(debt.holder):
            unhurried = live.controls[debt.holder].manual or table.options.accuse_after_disproof
            yield Clock(
                game=row,
                seat=roster.seats[debt.holder],
                kind=Clock.Kind.CARD,
                about=str(debt.suggestion),
                allowed=full if unhurried else FOR_A_CARD,
                binding=debt == table.awaited_card(),
            )


def work_out(clock: Clock, players: Iterable[Player], holds: Iterable[Hold]) -> None:
    """Set the clock's deadline and reminder. Partners have until the last of their deadlines."""
    hours = [_hours(player) for player in players if player.present]
    if not clock.since or not hours:
        clock.due_at = clock.remind_at = None
        return
    spans = held(clock, holds)
    if clock.allowed is None:
        silence = SILENT_UNTIL_ABSENT if clock.reminded else SILENT_UNTIL_REMINDED
        clock.due_at, clock.remind_at = None, _latest(hours, clock.since, silence, spans)
        return
    allowed = clock.allowed + clock.extra
    due = _latest(hours, clock.since, allowed, spans)
    if due and clock.kind == Clock.Kind.ROUND:
        due = closing_times.first_from(due, clock.game.house_rules.rounds, clock.game.zone, spans)
    # A change of time zone or quiet hours never brings forward a deadline that a mail has named.
    clock.due_at = due and max(due, clock.due_at or due)
    wants_reminder = not clock.reminded and clock.allowed > FOR_A_CARD and clock.kind != Clock.Kind.ROUND
    clock.remind_at = _latest(hours, clock.since, allowed - clock.allowed / 3, spans) if wants_reminder else None


def held(clock: Clock, holds: Iterable[Hold]) -> list[Span]:
    return [(hold.began, hold.ends or FOREVER) for hold in holds if hold.seat_id in (None, clock.seat_id)]


def round_closes(clocks: Iterable[Clock]) -> datetime | None:
    """When the last of those who are missing runs out of time."""
    latest = max((clock.due_at or FOREVER for clock in clocks if clock.kind == Clock.Kind.ROUND), default=FOREVER)
    return None if latest == FOREVER else latest


def reschedule(roster: Roster) -> None:
    """Work out every deadline, save those that moved, and set the game's (unsaved) `wake_at`."""
    for clock in roster.clocks:
        before = clock.due_at, clock.remind_at
        _work_out_in(roster, clock)
        if (clock.due_at, clock.remind_at) != before:
            clock.save(update_fields=["due_at", "remind_at"])
    row, moments = roster.game, _moments(roster.clocks)
    moments += [player.away_from or player.away_until for player in roster.players]
    moments += [_holiday_turns(player) for player in roster.players]
    moments += [unreachable_from(player) for player in roster.players]
    moments += [_pause_is_looked_at(pause) for pause in pauses(roster.holds)] or [sleep_ends_at(roster)]
    talk = [player.talk_due for player in roster.players]  # which goes on after the end
    row.wake_at = min(filter(None, [*moments, *talk] if row.status == row.Status.RUNNING else talk), default=None)


def started_now(roster: Roster, ids: Collection[int], now: datetime) -> list[Clock]:
    """Those clocks as they will be if their mail is handed over now, unsaved. The turn's comes first."""
    clocks = [clock for clock in roster.clocks if clock.id in ids]
    for clock in clocks:
        if not clock.since:
            clock.since = now
            _work_out_in(roster, clock)
    return sorted(clocks, key=lambda clock: clock.kind != Clock.Kind.TURN)


def save_started(roster: Roster, clocks: Collection[Clock]) -> None:
    """In a transaction. A game that has changed since it was read is woken at once, to work them out again."""
    row, first = roster.game, min(filter(None, _moments(clocks)), default=None)
    sooner = [When(Q(wake_at=None) | Q(wake_at__gt=first), then=first)] if first else []
    wake_at = Case(When(~Q(version=row.version), then=timezone.now()), *sooner, default=F("wake_at"))
    Game.objects.filter(id=row.id).update(version=F("version") + 1, wake_at=wake_at)  # first, as every writer locks it
    for clock in clocks:
        unstarted = Clock.objects.filter(id=clock.id, since=None)
        unstarted.update(since=clock.since, due_at=clock.due_at, remind_at=clock.remind_at)


def _work_out_in(roster: Roster, clock: Clock) -> None:
    players = [player for player in roster.players if player.seat_id == clock.seat_id]
    if clock.kind == Clock.Kind.ROUND and clock.allowed:  # it closes for all at once, so it waits for all their hours
        out = roster.view(None).table.out
        players = [player for player in roster.players if player.seat.suspect not in out]
    work_out(clock, players, roster.holds)


def _moments(clocks: Collection[Clock]) -> list[datetime | None]:
    binding = [clock for clock in clocks if clock.binding]
    deadlines = [clock.due_at for clock in binding if clock.kind != Clock.Kind.ROUND]
    return [round_closes(binding), *deadlines, *(clock.remind_at for clock in binding)]


def pauses(holds: Iterable[Hold]) -> list[Hold]:
    return [hold for hold in holds if hold.reason in Hold.PAUSES and hold.ends is None]


def is_paused(holds: Iterable[Hold]) -> bool:
    return bool(pauses(holds))


def _pause_is_looked_at(pause: Hold) -> datetime:
    reminder = pause.began + ANYONE_RESUMES_AFTER
    return reminder if reminder > timezone.now() else pause.began + LONGEST_PAUSE


def _holiday_turns(player: Player) -> datetime | None:
    """When the seat next has to follow its person's holiday."""
    now = timezone.now()
    if player.holiday != player.holiday_at(now):
        return now
    return next((moment for moment in player.holiday_span or () if moment > now), None)


def unreachable_from(player: Player) -> datetime | None:
    failing_since = player.address.failing_since if player.address and player.present else None
    return failing_since and failing_since + UNDELIVERABLE_FOR


def sleep_ends_at(roster: Roster) -> datetime | None:
    """When a sleeping game warns its players or, having done so, ends. It waits for all who have named their return."""
    row = roster.game
    if not row.asleep_since or any(player.back_at for player in roster.players):
        return None
    return row.warned + NOTICE if row.warned else row.asleep_since + LONGEST_SLEEP - NOTICE


def _hours(player: Player) -> Hours:
    return Hours(player.zone, *player.quiet_hours)


def _latest(hours: list[Hours], since: datetime, seconds: float, spans: list[Span]) -> datetime | None:
    latest = max(each.after(since, seconds, spans) or FOREVER for each in hours)
    return None if latest == FOREVER else latest
