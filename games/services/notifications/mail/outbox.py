"""Put mail in the outbox, and take it out again."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings

from games import jobs
from games.messages.notices import Purpose, StoredNotice, VerbatimNotice
from games.models import Address, Game, Mail, Player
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


# TRANSITION: all below goes once no service writes sentences.
def notify(address: Address | None, kind: str, notice: StoredNotice, **about: Any) -> bool:
    from games.services import notifications

    typed = VerbatimNotice(notice)
    vars(typed)["purpose"] = Purpose(kind)
    return notifications.notify(address, typed, **about)


def tell_host(game: Game, subject: str, *paragraphs: str, replies: tuple[tuple[str, str], ...] = ()) -> None:
    player = game.players.filter(address=game.host, left="").first() if game.host else None
    if not (player and player.absence == Player.Absence.UNSUBSCRIBED):
        notice = StoredNotice(subject=subject, paragraphs=paragraphs, replies=replies if player else ())
        notify(game.host, "to_host", notice, game=game, player=player)
