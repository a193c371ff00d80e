"""Test mail from the site to itself, and the two places where it can be looked for."""

from dataclasses import dataclass
from io import BytesIO
from typing import Protocol

from django.conf import settings
from django.utils import timezone
from PIL import Image

from clue_site.mail_urls import read_account
from clue_site.providers import provider_named
from games.inbound.imap import FIRST_LOOK
from games.inbound.mailbox import INBOX, Mailbox, NotGiven, key_of
from games.links import absolute
from games.messages.delivery import MailCheck
from games.models import Address, Inbound, Mail, Person
from games.models.keys import new_key
from games.outbound.compose import compose
from games.words import dump


class Probe:
    """Built as the game's mail is, with a picture and a link. It is marked as machine mail, and never answered."""

    def __init__(self, to: str = "") -> None:
        key, (local, _, domain) = new_key(), settings.CLUE_ADDRESS.partition("@")
        self.token, self.reply_to = key[:12], f"{local}+{key}@{domain}"
        self.to, self.link = to or self.reply_to, absolute(MailCheck.path)
        notice, address = MailCheck(self.token), Address(email=self.to, person=Person(language="en"))
        mail = Mail(kind=notice.purpose, facts=dump(notice), address=address, reply_key=key)
        mail.message_id = f"<{key}@{domain}>"
        self.message = compose(mail, None)
        self.subject = str(self.message.subject)
        if provider_named(settings.CLUE_ESP).pictures:
            Image.new("RGB", (1, 1)).save(png := BytesIO(), "PNG")
            self.message.attach_picture(f"check.{self.token}@{domain}", "check.png", png.getvalue())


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
            self.tops = {folder: self._top(folder) for folder in self.mailbox.folders() if not key_of(folder)}
            self.earlier = set(self.mailbox.folders()) - set(self.tops)

    def _top(self, folder: str) -> int:
        return (self.mailbox.opens(folder) or (0, 0))[1]

    def news(self) -> list[Found]:
        found = []
        with self.mailbox.talking():
            for folder in set(self.mailbox.folders()) - self.earlier:
                seen, top = self.tops.get(folder, 0), self._top(folder)
                spam_folder = "" if folder == INBOX or key_of(folder) else folder
                new = self.mailbox.search(f"UID {seen + 1}:{top}") if top > seen else []
                try:
                    for arrival in list(self.mailbox.arrivals(new)):
                        found.append(Found(self.mailbox.fetch(arrival, FIRST_LOOK), spam_folder))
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
