"""An IMAP mailbox, opened for reading only: nothing in it is ever flagged, moved or deleted."""

import imaplib
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any

from django.conf import settings
from imap_tools import BaseMailBox, MailBox, MailBoxStartTls, MailBoxUnencrypted
from imap_tools.errors import ImapToolsError, MailboxFolderSelectError

from clue_site.mail_urls import Account
from games.mailmarks import KEY_PATTERN
from games.outbound import accounts
from games.outbound.faults import said, unreachable

INBOX = "INBOX"
SPAM_NAMES = re.compile(
    r"spam|junk(?: e-?mail| mail)?|junk-e-mail|bulk(?: mail)?|spamverdacht|unerwünscht|(?:courrier )?indésirables?"
    r"|correo no deseado|posta indesiderata|ongewenste e-mail|lixo eletrônico|спам",
    re.IGNORECASE,
)
BATCH = 200  # UIDs in one command
FAULTS = (OSError, imaplib.IMAP4.error, ImapToolsError)


class MailboxError(Exception):
    """The message tells the host what is wrong and what to set."""


class NotGiven(Exception):
    """The server is there, but would not hand over this one mail."""


@dataclass(frozen=True, order=True)
class Arrival:
    at: datetime
    folder: str
    uid: int
    size: int


class Mailbox:
    def __init__(self, account: Account) -> None:
        self.account, self.opened = account, ""
        if why := accounts.resting(account):
            raise MailboxError(why)
        try:
            self.box = _connect(account)
        except FAULTS as fault:
            raise MailboxError(unreachable(account, fault)) from fault
        try:
            with self.talking():
                self._sign_in()
                self._introduce()
        except MailboxError:
            self.close()
            raise

    def _sign_in(self) -> None:
        user, password = self.account.user, self.account.password
        try:
            (self.box.login if (user + password).isascii() else self.box.login_utf8)(user, password, None)
        except imaplib.IMAP4.abort:
            raise
        except (imaplib.IMAP4.error, ImapToolsError) as refusal:
            raise MailboxError(accounts.refused(self.account, _words(refusal))) from refusal
        accounts.signed_in(self.account)

    def _introduce(self) -> None:
        """NetEase's servers open no folder for a program that has not said its name (RFC 2971)."""
        if b"ID" in (self.box.client.capability()[1][-1] or b"").upper().split():
            self.box.client.xatom("ID", '("name" "Clue by Mail")')

    def close(self) -> None:
        with suppress(*FAULTS):
            self.box.client.shutdown()

    def answers(self) -> bool:
        """False once the connection has gone stale, as it does while a laptop sleeps."""
        with suppress(*FAULTS):
            self.box.client.noop()
            return True
        return False

    @contextmanager
    def talking(self) -> Iterator[None]:
        try:
            yield
        except FAULTS as fault:
            raise MailboxError(f"{self.account.server} broke off ({_words(fault)}).") from fault

    def folders(self) -> list[str]:
        """The inbox, the spam folders, and those of `key_of`."""
        found = [INBOX]
        for folder in self.box.folder.list():
            flags = {flag.lower() for flag in folder.flags}
            # "INBOX.Junk" and "[Gmail]/Spam" are spam folders; somebody's "Recipes/Spam" is not.
            parent, _, name = folder.name.rpartition(folder.delim or "/")
            near_top = parent.upper() in ("", INBOX) or parent.startswith("[")
            usual = near_top and (SPAM_NAMES.fullmatch(name) or key_of(name))
            if (usual or flags & {"\\junk", "\\spam"}) and not flags & {"\\noselect", "\\nonexistent"}:
                found.append(folder.name)
        return found

    def opens(self, folder: str) -> tuple[int, int] | None:
        """As `open`, but None if the server will not open it. Only the inbox has to."""
        try:
            return self.open(folder)
        except MailboxFolderSelectError:
            if folder == INBOX:
                raise
            return None

    def open(self, folder: str) -> tuple[int, int]:
        """Returns its UIDVALIDITY, and the highest UID in it."""
        self.opened = ""
        _, count = self.box.folder.set(folder, readonly=True)
        self.opened = folder
        validity = int(self.box.client.response("UIDVALIDITY")[1][-1] or 0)
        return validity, max(self.search("UID *"), default=0) if int(count[-1] or 0) else 0

    def search(self, criteria: str) -> list[int]:
        status, lines = self.box.client.uid("SEARCH", criteria)
        if status != "OK":
            raise imaplib.IMAP4.error(*lines)
        return sorted(int(uid) for line in lines if line for uid in line.split())

    def since(self, moment: datetime) -> list[int]:
        """Perhaps a day's more: the server compares dates only, in a time zone of its own."""
        day = moment - timedelta(days=1)
        return self.search(f"SINCE {day.day}-{day:%b-%Y}")

    def arrivals(self, uids: list[int]) -> Iterator[Arrival]:
        """Those that are still in the open folder."""
        for start in range(0, len(uids), BATCH):
            batch = uids[start : start + BATCH]
            status, lines = self.box.client.uid("FETCH", ",".join(map(str, batch)), "(UID INTERNALDATE RFC822.SIZE)")
            if status != "OK":
                raise imaplib.IMAP4.error(*lines)
            for line in (line.decode("latin-1") for line in lines if isinstance(line, bytes)):
                uid, size = re.search(r"\bUID (\d+)", line), re.search(r"RFC822\.SIZE (\d+)", line)
                at = re.search(r'INTERNALDATE "([^"]*)"', line)
                if uid and size and at:  # the server also reports flags that another program has set
                    yield Arrival(_moment(at[1]), self.opened, int(uid[1]), int(size[1]))

    def fetch(self, arrival: Arrival, first: int | None = None) -> bytes:
        """The mail, or its first so many bytes."""
        if self.opened != arrival.folder:
            self.open(arrival.folder)
        part = f"<0.{first}>" if first else ""
        status, lines = self.box.client.uid("FETCH", str(arrival.uid), f"(BODY.PEEK[]{part})")
        raw = next((line[1] for line in lines if isinstance(line, tuple)), None)
        if status != "OK" or (raw is None and arrival.size):
            raise NotGiven(said(lines[-1] or b"it has gone"))
        return bytes(raw or b"")


def key_of(folder: str) -> str:
    """Migadu and MXroute file mail for name+key@ in a folder that is called by the key."""
    found = re.search(rf"(?:^|[./])({KEY_PATTERN})$", folder)
    return found[1].lower() if found else ""


def _connect(account: Account) -> BaseMailBox:
    if account.security == "plain":
        return MailBoxUnencrypted(account.host, account.port, settings.EMAIL_TIMEOUT)
    kind = MailBox if account.security == "ssl" else MailBoxStartTls
    # imaplib's own context would take any certificate.
    return kind(account.host, account.port, settings.EMAIL_TIMEOUT, ssl_context=accounts.tls_context())


def _moment(text: str) -> datetime:
    try:
        moment = parsedate_to_datetime(text.strip().replace("-", " ", 2))
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    except ValueError:
        return datetime.now(UTC)


def _words(fault: Exception) -> str:
    result: Any = getattr(fault, "command_result", None)
    return said(result[1][-1] if result else str(fault) or type(fault).__name__)
