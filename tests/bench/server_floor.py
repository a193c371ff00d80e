"""The floor: the least that Celery, PostgreSQL and Django's mail backend can do for one turn."""

from pathlib import Path

from celery import shared_task
from django.conf import settings
from django.core.mail import get_connection
from django.db import transaction

from games.models import sql
from games.outbound.wire import Illustrated


class ReadyMade(Illustrated):
    """Bytes that the product once sent, which go out again as they are."""

    def __init__(self, address, path):
        self.from_email, self.to, self.raw = settings.CLUE_ADDRESS, [address], Path(path).read_bytes()

    def wire(self):
        return self.raw


@shared_task(name="floor")
def floor(game_id, mails):
    """With the product's own shortcuts, plain SQL and one connection for all the mail, so that they flatter nothing."""
    with transaction.atomic():
        ((version,),) = sql.run("SELECT version FROM games_game WHERE id = %s FOR UPDATE", game_id)
        sql.run("UPDATE games_game SET version = %s WHERE id = %s", version + 1, game_id)
    get_connection().send_messages([ReadyMade(*mail) for mail in mails])
