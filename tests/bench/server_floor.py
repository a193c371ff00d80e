"""The floor: the least that Celery, the ORM and Django's mail classes can do for one turn."""

import email
import email.policy
from functools import cache
from pathlib import Path

from celery import shared_task
from django.conf import settings
from django.core.mail import get_connection
from django.db import transaction

from games.models import Game
from games.outbound.message import IllustratedMail


@cache
def ready_made(path):
    """The subject, text, HTML and pictures of a mail that the product once sent."""
    sent = email.message_from_bytes(Path(path).read_bytes(), policy=email.policy.default)
    text, html = (sent.get_body((kind,)).get_content().replace("\r\n", "\n") for kind in ("plain", "html"))
    images = (part for part in sent.walk() if part.get_content_maintype() == "image")
    pictures = [(image["Content-ID"].strip("<>"), image.get_filename(), image.get_content()) for image in images]
    return str(sent["Subject"]), text, html, pictures


def mail_to(address, path):
    subject, text, html, pictures = ready_made(path)
    mail = IllustratedMail(subject, text, html, from_email=settings.CLUE_ADDRESS, to=[address])
    for picture in pictures:
        mail.attach_picture(*picture)
    return mail


@shared_task(name="floor")
def floor(game_id, mails):
    """With one connection for all the mail, as the product has, so that it flatters nothing."""
    with transaction.atomic():
        game = Game.objects.select_for_update().get(id=game_id)
        game.version += 1
        game.save(update_fields=["version"])
    get_connection().send_messages([mail_to(*mail) for mail in mails])
