"""Send the outbox: at least once, in order for each player, and outside the game's lock."""

import logging
from contextlib import closing
from datetime import datetime, timedelta
from functools import cached_property

from django.conf import settings
from django.db import OperationalError, transaction
from django.utils import timezone

from games import jobs, store
from games.models import Address, Clock, Mail, Player, sql
from games.outbound.compose import compose
from games.outbound.transport import AddressDeferred, Courier, Deferred, Undeliverable
from games.services.clocks import deadlines
from games.services.gameplay import review
from games.services.notifications.mail import bounces

logger = logging.getLogger(__name__)
KEEP_TRYING = timedelta(days=4)
FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=5), timedelta(hours=1)
_FIRST_IN_LINE = """state = 'queued' AND attempts = %s AND NOT EXISTS (
    SELECT 1 FROM games_mail earlier WHERE earlier.state = 'queued' AND earlier.id < games_mail.id
    AND earlier.player_id = games_mail.player_id AND earlier.address_id = games_mail.address_id)"""
# A game that has changed since the deadlines were worked out is woken at once, to work them out again.
_WAKE = """UPDATE games_game SET version = version + 1,
    wake_at = CASE WHEN version <> %s THEN %s WHEN wake_at IS NULL OR wake_at > %s THEN %s ELSE wake_at END
    WHERE id = %s"""
_SENT = "UPDATE games_mail SET state = 'sent', sent = %s, due_at = NULL, error = '' WHERE id IN"
_START = "UPDATE games_clock SET since = %s, due_at = %s, remind_at = %s WHERE id = %s AND since IS NULL"


def deliver(mail_id: int, attempts: int, *along: int) -> None:
    """Send a mail, and any others of the same change.

    `attempts` is the count that the task was queued with: of two tasks for one attempt, only one sends.
    """
    patience, now = timedelta(seconds=settings.EMAIL_TIMEOUT), timezone.now()
    mails = _claim([mail_id, *along], attempts, now + 3 * patience)
    if not mails:
        return
    bag = Mailbag(mails[0].game_id, now)
    with closing(Courier()) as courier:
        for mail in mails:
            if timezone.now() - now < patience:
                bag.attempt(mail, courier)
            else:
                bag.retry(mail, "The mail server was too slow with the mail before this one.")
        bag.record()
    if players := [mail.player_id for mail in bag.finished if mail.player_id]:
        waiting = f"SELECT id FROM games_mail WHERE player_id IN ({sql.marks(players)}) AND {_FIRST_IN_LINE}"
        for (next_id,) in sql.run(waiting, *players, 0):
            jobs.queue("send_mail", next_id, 0)


@transaction.atomic
def send_again(mail: Mail) -> None:
    """Gmail may take a mail that is over its daily limit, and only then write that it was not sent."""
    now = timezone.now()
    player = store.roster(store.lock(mail.game_id)).player(mail.player_id) if mail.game_id else None
    if mail.player_id and (not player or player.absence == Player.Absence.UNSUBSCRIBED):
        return
    taken = Mail.objects.filter(id=mail.id, state=Mail.State.SENT, revoked=False, created__gt=now - KEEP_TRYING)
    again = taken.update(state=Mail.State.QUEUED, sent=None, due_at=now + LONGEST_WAIT, error="Over the sending limit.")
    if again and player:  # a clock of which no other mail has told the seat starts when this one goes
        arrived = Mail.objects.filter(player__seat=player.seat, state=Mail.State.SENT).values_list("facts", flat=True)
        untold = {*mail.facts.get("clocks", ())} - {clock for facts in arrived for clock in facts.get("clocks", ())}
        Clock.objects.filter(id__in=untold).update(since=None, due_at=None, remind_at=None, reminded=False)


def _claim(ids: list[int], attempts: int, until: datetime) -> list[Mail]:
    """Those that may go now, in the order given. No other task sends them before `until`."""
    found = sql.select(Mail, f"WHERE id IN ({sql.marks(ids)}) AND {_FIRST_IN_LINE}", *ids, attempts)
    ready = {mail.id: mail for mail in found if not review.holds_back(mail)}
    if not ready:
        return []
    claiming = f"""UPDATE games_mail SET attempts = attempts + 1, due_at = %s
        WHERE id IN ({sql.marks([*ready])}) AND state = 'queued' AND attempts = %s RETURNING id"""
    claimed = [ready[mail_id] for (mail_id,) in sql.run(claiming, until, *ready, attempts)]
    for mail in claimed:
        mail.attempts += 1
    return sorted(claimed, key=lambda mail: ids.index(mail.id))


class Mailbag:
    """Mails of one game that go out together: the game is read once, and what became of them is written once."""

    def __init__(self, game_id: str | None, now: datetime) -> None:
        self.game_id, self.now = game_id, now
        self.finished: list[Mail] = []  # those that leave the queue

    @cached_property
    def roster(self) -> store.Roster:
        assert self.game_id
        return store.roster(store.fetch(self.game_id))

    @cached_property
    def _clocks(self) -> list[Clock]:
        """The game's clocks as they will be if their mail is handed over now; the turn's comes first."""
        running = deadlines.running_in(self.roster)
        holds = deadlines.holds_on(self.roster, running)
        for clock in running:
            clock.since = clock.since or self.now
            deadlines.work_out(clock, [p for p in self.roster.players if p.seat_id == clock.seat_id], holds)
        return sorted(running, key=lambda clock: clock.kind != Clock.Kind.TURN)

    def attempt(self, mail: Mail, courier: Courier) -> None:
        try:
            self._send(mail, courier)
        except Undeliverable as fault:
            assert mail.address
            bounces.bounced(mail.address)
            self.finish(mail, Mail.State.BOUNCED, str(fault))
        except Deferred as fault:
            if mail.address and isinstance(fault, AddressDeferred):
                bounces.failing(mail.address)
            self.retry(mail, str(fault))
        except OperationalError:
            raise  # the database is away, and the sweep will find the mail
        except Exception as fault:
            logger.exception("mail %s could not be composed", mail.id, extra={"game": mail.game_id})
            self.retry(mail, type(fault).__name__)

    def _send(self, mail: Mail, courier: Courier) -> None:
        roster = self.roster if mail.player_id else None
        if roster:
            mail.game = roster.game
            if player := roster.player(mail.player_id):
                mail.player = player
                if player.address_id == mail.address_id:
                    mail.address = player.address
        if not mail.address or mail.address.standing == Address.Standing.COMPLAINED:
            self.finish(mail, Mail.State.DROPPED)
            return
        deadline = next((clock.due_at for clock in self._asked_in(mail)), None)
        courier.hand_over(compose(mail, deadline, roster))
        bounces.working(mail.address)
        self.finish(mail, Mail.State.SENT)

    def _asked_in(self, mail: Mail) -> list[Clock]:
        asked = mail.facts.get("clocks")
        return [clock for clock in self._clocks if clock.id in asked] if asked and mail.game_id else []

    def retry(self, mail: Mail, error: str) -> None:
        logger.warning("mail %s was not sent: %s", mail.id, error, extra={"game": mail.game_id})
        if self.now - mail.created > KEEP_TRYING:
            self.finish(mail, Mail.State.FAILED, error)
            return
        wait = min(FIRST_WAIT * 2 ** min(mail.attempts - 1, 20), LONGEST_WAIT)
        Mail.objects.filter(id=mail.id, state=Mail.State.QUEUED).update(due_at=timezone.now() + wait, error=error[:200])

    def finish(self, mail: Mail, state: Mail.State, error: str = "") -> None:
        mail.state, mail.due_at, mail.error = state, None, error[:200]
        self.finished.append(mail)

    def record(self) -> None:
        """Even a mail that cannot be sent starts its clocks, or the game would wait for ever."""
        started = {clock for mail in self.finished for clock in self._asked_in(mail) if clock.since == self.now}
        with transaction.atomic():
            if started:  # the game's row first, as every writer locks it first
                moments = (at for clock in started if clock.binding for at in (clock.due_at, clock.remind_at))
                wake_at = min(filter(None, moments), default=None)
                sql.run(_WAKE, self.roster.game.version, timezone.now(), wake_at, wake_at, self.game_id)
            for clock in started:
                sql.run(_START, clock.since, clock.due_at, clock.remind_at, clock.id)
            if sent := [mail.id for mail in self.finished if mail.state == Mail.State.SENT]:
                sql.run(f"{_SENT} ({sql.marks(sent)})", timezone.now(), *sent)
            for mail in self.finished:
                if mail.id not in sent:
                    sql.update(mail, "state", "due_at", "error")
