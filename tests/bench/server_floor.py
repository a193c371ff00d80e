"""The floor: the least that Celery, PostgreSQL and Django's mail backend can do for one turn."""

from pathlib import Path

from celery import shared_task
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db import transaction

from games.models import Game


class ReadyMade(EmailMessage):
    """Bytes that the product once sent, which go out again as they are."""

    def __init__(self, address, path):
        super().__init__(from_email=settings.CLUE_ADDRESS, to=[address])
        self.raw = Path(path).read_bytes()

    def message(self, **_):
        return self

    def as_bytes(self, **_):
        return self.raw


@shared_task(name="floor")
def floor(game_id, mails):
    with transaction.atomic():
        row = Game.objects.select_for_update().get(id=game_id)
        row.version += 1
        row.save(update_fields=["version"])
    get_connection().send_messages([ReadyMade(*mail) for mail in mails])
