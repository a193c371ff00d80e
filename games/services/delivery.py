"""Send the outbox: at least once, in order for each player, and outside the game's lock."""

import logging
from copy import copy
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games import jobs, store
from games.models import Address, Clock, Mail
from games.outbound.compose import compose
from games.outbound.transport import AddressDeferred, Deferred, Undeliverable, hand_over
from games.services import clocks, review, standing

logger = logging.getLogger(__name__)
KEEP_TRYING = timedelta(days=4)
FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=5), timedelta(hours=1)


def deliver(mail_id: int, attempts: int) -> None:
    """`attempts` is the count that the task was queued with: of two tasks for one attempt, only one sends."""
    queued = Mail.objects.filter(state=Mail.State.QUEUED)
    related = ("address__person", "game__host__person", "game__secret", "player__seat")
    mail = queued.select_related(*related).filter(id=mail_id, attempts=attempts).first()
    if not mail or review.holds_back(mail):
        return
    line = queued.filter(player=mail.player_id, address=mail.address_id).order_by("id")
    if mail.player_id and line.filter(id__lt=mail.id).exists():
        return
    now = timezone.now()
    lease = now + 3 * timedelta(seconds=settings.EMAIL_TIMEOUT)
    if not queued.filter(id=mail.id, attempts=attempts).update(attempts=F("attempts") + 1, due_at=lease):
        return
    mail.attempts += 1
    if _attempt(mail, now) and mail.player_id:
        for next_id in line.filter(attempts=0).values_list("id", flat=True)[:1]:
            jobs.queue("send_mail", next_id, 0)


def _attempt(mail: Mail, now: datetime) -> bool:
    """Returns whether the mail has left the queue."""
    address = mail.address
    if not address or address.standing == Address.Standing.COMPLAINED:
        return _finish(mail, Mail.State.DROPPED, now)
    try:
        hand_over(compose(mail, _deadline(mail, now)))
    except Undeliverable as fault:
        standing.bounced(address)
        return _finish(mail, Mail.State.BOUNCED, now, str(fault))
    except Deferred as fault:
        if isinstance(fault, AddressDeferred):
            standing.failing(address)
        return _retry(mail, now, str(fault))
    except Exception as fault:
        logger.exception("mail %s could not be composed", mail.id, extra={"game": mail.game_id})
        return _retry(mail, now, type(fault).__name__)
    standing.working(address)
    return _finish(mail, Mail.State.SENT, now)


def _retry(mail: Mail, now: datetime, error: str) -> bool:
    logger.warning("mail %s was not sent: %s", mail.id, error, extra={"game": mail.game_id})
    if now - mail.created > KEEP_TRYING:
        return _finish(mail, Mail.State.FAILED, now, error)
    wait = min(FIRST_WAIT * 2 ** min(mail.attempts - 1, 20), LONGEST_WAIT)
    Mail.objects.filter(id=mail.id, state=Mail.State.QUEUED).update(due_at=timezone.now() + wait, error=error[:200])
    return False


def _deadline(mail: Mail, now: datetime) -> datetime | None:
    """The deadline that the mail's clock will have if it is handed over now."""
    if not (mail.game and mail.player and mail.facts.get("clocks")):
        return None
    asked = sorted(Clock.objects.filter(id__in=mail.facts["clocks"]), key=lambda clock: clock.kind != Clock.Kind.TURN)
    if not asked:
        return None
    clock, company = copy(asked[0]), store.company(mail.game)
    clock.since = clock.since or now
    clocks.work_out(clock, company.at(mail.player.seat.suspect), clocks.holds_on(company, [clock]))
    return clock.due_at


@transaction.atomic
def _finish(mail: Mail, state: Mail.State, now: datetime, error: str = "") -> bool:
    """Even a mail that cannot be sent starts its clocks, or the game would wait for ever."""
    if mail.game_id and (asked := mail.facts.get("clocks")):
        row = store.lock(mail.game_id)
        if row.clocks.filter(id__in=asked, since=None).update(since=now):
            company, running, wake_at = store.company(row), list(row.clocks.all()), row.wake_at
            clocks.reschedule(company, running, clocks.holds_on(company, running))
            row.wake_at = min(filter(None, (wake_at, row.wake_at)), default=None)
            row.version += 1
            row.save(update_fields=["wake_at", "version"])
    sent = timezone.now() if state == Mail.State.SENT else None
    Mail.objects.filter(id=mail.id).update(state=state, sent=sent, due_at=None, error=error[:200])
    return True
