import smtplib

import pytest
from django.core.mail.backends import locmem


class MailServer(locmem.EmailBackend):
    """Fails as smtplib does, so that days of it can pass under a stopped clock."""

    down = False
    refuses = {}
    offered = []

    def send_messages(self, messages):
        for message in messages:
            self.offered.append(message.message())
            if self.down:
                raise ConnectionRefusedError
            if refusal := self.refuses.get(message.recipients()[0].split("<")[-1].rstrip(">")):
                raise smtplib.SMTPRecipientsRefused({message.recipients()[0]: refusal})
        return super().send_messages(messages)


@pytest.fixture
def mail_server(settings):
    settings.EMAIL_BACKEND = f"{__name__}.MailServer"
    MailServer.down, MailServer.refuses, MailServer.offered = False, {}, []
    return MailServer
