"""Send the outbox: at least once, in order for each player, and outside the game's lock."""

import logging
from contextlib import closing
from datetime import datetime, timedelta
from functools import cached_property

from django.conf import settings
from django.db import OperationalError, transaction
from django.db.models import BinaryField, Case, Exists, OuterRef, QuerySet, Value, When
from django.utils import timezone

from games import jobs, sent_text, store
from games.messages.delivery import MailNotWritten, MailWasTurnedBack
from games.messages.notices import Purpose
from games.models import Address, Clock, Game, Mail, Player
from games.models.review import Review
from games.outbound.compose import compose
from games.outbound.transport import AddressDeferred, Courier, Deferred, Undeliverable
from games.services.accounts import rate_limits
from games.services.clocks import deadlines
from games.services.notifications.mail import bounces
from games.services.notifications.notify import notify, tell_host
from games.wording import ref

logger = logging.getLogger(__name__)
KEEP_TRYING = timedelta(days=4)
FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=5), timedelta(hours=1)
FEWEST_ATTEMPTS = 30  # however old a mail is: the server may have been switched off for most of that time
MOST_SENDINGS, AFTER_TURNED_BACK = 3, timedelta(minutes=15)
MOST_COMPOSINGS = 3
AWAITS_REVIEW = timedelta(minutes=1)  # a closing mail then goes without the analysis


def deliver(mail_id: int, attempts: int, *along: int) -> None:
    """Send a mail, and any others of the same change.

    `attempts` is the count that the task was queued with: of two tasks for one attempt, only one sends.
    """
    patience, now = timedelta(seconds=settings.EMAIL_TIMEOUT), timezone.now()
    mails = _claim([mail_id, *along], attempts, now + 3 * patience)
    if not mails:
        return
    batch = Batch(mails[0].game, now)
    with closing(Courier()) as courier:
        for mail in mails:
            if timezone.now() - now < patience:
                batch.attempt(mail, courier)
            else:
                batch.retry(mail, "The mail server was too slow with the mail before this one.")
        batch.record()
    if players := [mail.player_id for mail in batch.finished if mail.player_id]:
        for next_id in _first_in_line(0).filter(player__in=players).values_list("id", flat=True):
            jobs.queue("send_mail", next_id, 0)


def send_endings(game_id: str) -> None:
    """The review that they waited for is done."""
    for mail_id in _first_in_line(0).filter(game=game_id, kind=Purpose.ENDING).values_list("id", flat=True):
        jobs.queue("send_mail", mail_id, 0)


@transaction.atomic
def turned_back(mail: Mail, why: str) -> None:
    """A spam filter or a full mailbox refused it after it was sent. That says nothing against the address."""
    player = store.roster(store.lock(mail.game_id)).player(mail.player_id) if mail.game_id else None
    if mail.attempts < MOST_SENDINGS:
        send_again(mail, why, AFTER_TURNED_BACK * mail.attempts)
    else:
        Mail.objects.filter(id=mail.id, state=Mail.State.SENT).update(state=Mail.State.FAILED, error=why[:200])
    if player and player.address != player.game.host and rate_limits.take("turned back", player.id, 1):
        tell_host(player.game, MailWasTurnedBack(ref(player)))


@transaction.atomic
def send_again(mail: Mail, why: str, wait: timedelta) -> None:
    """A server took it, and only then wrote that it had not arrived, as Gmail does over its daily limit."""
    now = timezone.now()
    player = store.roster(store.lock(mail.game_id)).player(mail.player_id) if mail.game_id else None
    if mail.player_id and (not player or player.absence == Player.Absence.UNSUBSCRIBED):
        return
    taken = Mail.objects.filter(id=mail.id, state=Mail.State.SENT, revoked=False, created__gt=now - KEEP_TRYING)
    again = taken.update(state=Mail.State.QUEUED, sent=None, due_at=now + wait, error=why[:200])
    if again and player:  # a clock of which no other mail has told the seat starts when this one goes
        arrived = Mail.objects.filter(player__seat=player.seat, state=Mail.State.SENT).values_list("facts", flat=True)
        untold = {*mail.facts.get("clocks", ())} - {clock for facts in arrived for clock in facts.get("clocks", ())}
        Clock.objects.filter(id__in=untold).update(since=None, due_at=None, remind_at=None, reminded=False)


def _first_in_line(attempts: int) -> QuerySet[Mail]:
    queued = Mail.objects.filter(state=Mail.State.QUEUED)
    earlier = queued.filter(id__lt=OuterRef("id"), player=OuterRef("player"), address=OuterRef("address"))
    return queued.filter(~Exists(earlier), attempts=attempts)


def _awaits_review(mail: Mail) -> bool:
    if mail.kind != Purpose.ENDING:
        return False
    under_way = Review.objects.filter(due_at__isnull=False, created__gt=timezone.now() - AWAITS_REVIEW)
    return under_way.filter(game=mail.game_id).exists()


@transaction.atomic
def _claim(ids: list[int], attempts: int, until: datetime) -> list[Mail]:
    """Those that may go now, in the order given. No other task sends them before `until`."""
    found = _first_in_line(attempts).filter(id__in=ids).select_related("game__secret", "game__host__person")
    claimed = [
        mail for mail in found.select_for_update(of=("self",), no_key=True).order_by("id") if not _awaits_review(mail)
    ]
    Mail.objects.filter(id__in=[mail.id for mail in claimed]).update(attempts=attempts + 1, due_at=until)
    for mail in claimed:
        mail.attempts += 1
    return sorted(claimed, key=lambda mail: ids.index(mail.id))


class Batch:
    """Mails of one game that go out together: the game is read once, and what became of them is written once."""

    def __init__(self, game: Game | None, now: datetime) -> None:
        self.game, self.now = game, now
        self.finished: list[Mail] = []  # those that leave the queue
        self.unwritten: list[Mail] = []

    @cached_property
    def roster(self) -> store.Roster:
        assert self.game
        return store.roster(self.game)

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
            if mail.attempts < MOST_COMPOSINGS:
                self.retry(mail, type(fault).__name__)
            else:  # trying for days would hold up their later mail, and the game
                self.finish(mail, Mail.State.FAILED, type(fault).__name__)
                self.unwritten.append(mail)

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
        message = compose(mail, deadline, roster)
        mail.text_digest = sent_text.digest(str(message.subject), str(message.body), str(message.alternatives[0][0]))
        courier.hand_over(message)
        bounces.working(mail.address)
        self.finish(mail, Mail.State.SENT)

    def _asked_in(self, mail: Mail) -> list[Clock]:
        asked = mail.facts.get("clocks")
        return deadlines.started_now(self.roster, asked, self.now) if asked and mail.game_id else []

    def retry(self, mail: Mail, error: str) -> None:
        logger.warning("mail %s was not sent: %s", mail.id, error, extra={"game": mail.game_id})
        if self.now - mail.created > KEEP_TRYING and mail.attempts >= FEWEST_ATTEMPTS:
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
            if started:
                deadlines.save_started(self.roster, started)
            sent = [mail for mail in self.finished if mail.state == Mail.State.SENT]
            digests = (When(id=mail.id, then=Value(mail.text_digest, BinaryField())) for mail in sent)
            Mail.objects.filter(id__in=[mail.id for mail in sent]).update(
                state=Mail.State.SENT, sent=timezone.now(), due_at=None, error="", text_digest=Case(*digests)
            )
            for mail in self.finished:
                if mail not in sent:
                    mail.save(update_fields=["state", "due_at", "error"])
            for mail in self.unwritten:
                if mail.player and mail.purpose.is_play:
                    notify(mail.address, MailNotWritten(), game=self.game, player=mail.player)
