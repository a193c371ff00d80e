"""Put mail in the outbox, and take it out again."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings

from games import jobs
from games.models import Address, Mail
from games.services.notifications.notify import Notification
from games.words import dump


def post(notifications: Sequence[Notification]) -> None:
    """One task sends them, in this order."""
    wanted = [each for each in notifications if each.address.standing != Address.Standing.COMPLAINED]
    if wanted:
        first, *others = Mail.objects.bulk_create(map(_mail, wanted))
        jobs.queue("send_mail", first.id, 0, *(mail.id for mail in others))


def withdraw(**which: Any) -> None:
    Mail.objects.filter(state=Mail.State.QUEUED, **which).update(state=Mail.State.DROPPED, due_at=None)


def _mail(notification: Notification) -> Mail:
    fields = {name: value for name, value in vars(notification).items() if name not in ("purpose", "content")}
    mail = Mail(kind=notification.purpose, facts=dump(notification.content), due_at=jobs.sweep_time(), **fields)
    mail.message_id = f"<{mail.reply_key}@{settings.CLUE_ADDRESS.partition('@')[2]}>"
    return mail
