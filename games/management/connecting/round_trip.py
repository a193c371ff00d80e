"""Test mail from the site to itself, and the two places where it can be looked for."""

from dataclasses import dataclass
from email.utils import formataddr
from typing import Protocol

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone

from clue_site.mail_urls import read_account
from games.inbound.imap import FIRST_LOOK
from games.inbound.mailbox import INBOX, Mailbox, NotGiven
from games.models import Inbound
from games.models.keys import new_key
from games.outbound.notice import SITE_NAME


class Probe:
    """Marked as machine mail, so the game never answers it."""

    def __init__(self, to: str = "") -> None:
        key, (local, _, domain) = new_key(), settings.CLUE_ADDRESS.partition("@")
        self.subject, self.reply_to = f"Mail check {key[:12]}", f"{local}+{key}@{domain}"
        self.to = to or self.reply_to
        self.message = EmailMessage(
            self.subject,
            f"{SITE_NAME} sent this to test its mail. You can delete it.\n",
            formataddr((SITE_NAME, settings.CLUE_ADDRESS)),
            [self.to],
            reply_to=[self.reply_to],
            headers={"Message-ID": f"<{key}@{domain}>", "Auto-Submitted": "auto-generated"},
        )


@dataclass(frozen=True)
class Found:
    raw: bytes
    spam_folder: str = ""


class Watch(Protocol):
    def news(self) -> list[Found]:
        """What has come since the watch began, or since it was last asked."""

    def close(self) -> None: ...


class MailboxWatch:
    """Reads the mailbox itself, so the server need not be running."""

    def __init__(self) -> None:
        self.mailbox = Mailbox(read_account("IMAP_URL", settings.IMAP_URL))
        with self.mailbox.talking():
            self.tops = {folder: self.mailbox.open(folder)[1] for folder in self.mailbox.folders()}

    def news(self) -> list[Found]:
        found = []
        with self.mailbox.talking():
            for folder, seen in self.tops.items():
                _, top = self.mailbox.open(folder)
                new = self.mailbox.search(f"UID {seen + 1}:{top}") if top > seen else []
                try:
                    for arrival in list(self.mailbox.arrivals(new)):
                        found.append(Found(self.mailbox.fetch(arrival, FIRST_LOOK), folder * (folder != INBOX)))
                except NotGiven:
                    continue  # the next look tries again
                self.tops[folder] = max(top, seen)
        return found

    def close(self) -> None:
        self.mailbox.close()


class ServerWatch:
    """Reads what the running server has stored, from a webhook or from its SMTP listener."""

    def __init__(self) -> None:
        self.since, self.seen = timezone.now(), set[int]()

    def news(self) -> list[Found]:
        rows = list(Inbound.objects.filter(received__gte=self.since, mail=None).exclude(id__in=self.seen))
        self.seen.update(row.id for row in rows)
        return [Found(bytes(row.raw)) for row in rows]

    def close(self) -> None:
        pass
