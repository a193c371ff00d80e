"""From a Mail row to a message."""

from datetime import datetime

from django.conf import settings
from django.core.mail import EmailMessage

from games.mailmarks import MARKER, REFERENCE_LABEL
from games.models import Mail


def compose(mail: Mail, deadline: datetime | None) -> EmailMessage:
    """`deadline` is that of the turn, or else the card, that the mail asks for."""
    assert mail.address
    body = f"{MARKER}\n{mail.facts}\n{deadline}\n{REFERENCE_LABEL} {mail.reply_key}\n"
    reply_to = settings.CLUE_ADDRESS.replace("@", f"+{mail.reply_key}@")
    headers = {"Message-ID": mail.message_id}
    subject = f"Clue: {mail.kind} ({mail.game and mail.game.title})"
    return EmailMessage(
        subject, body, settings.CLUE_ADDRESS, [mail.address.email], reply_to=[reply_to], headers=headers
    )
