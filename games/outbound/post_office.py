"""With no real mail configured, mail is delivered to a table that the post office page shows."""

from collections.abc import Sequence
from email.utils import parseaddr

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

from games.models import LocalMail


class PostOfficeBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            raw = message.message().as_bytes()
            for recipient in message.recipients():
                LocalMail.objects.create(recipient=parseaddr(recipient)[1].lower(), raw=raw)
        return len(email_messages)
