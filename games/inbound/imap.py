"""Collect the game's mail from an ordinary mailbox."""

import hashlib
import logging
import threading
import time
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.db.models import Min, Q
from django.utils import timezone

from clue_site.mail_urls import Account, read_account
from games.inbound.mailbox import FAULTS, Arrival, Mailbox, MailboxError, key_of
from games.inbound.reading import MAX_MAIL_BYTES
from games.inbound.reading.limits import cut_short
from games.inbound.receive import receive
from games.inbound.sorting import is_for_the_game
from games.models import Game, Mail
from games.models.mailbox import Bookmark
from games.services.clocks import heartbeat
from games.services.incoming import bookmarks
from games.services.incoming.quotas import OverQuota

logger = logging.getLogger(__name__)
FIRST_LOOK = 512 * 1024  # bytes of a mail that are read to tell whether it is ours
MARGIN = timedelta(days=1)  # how far a folder with no bookmark is read back, beyond need
ANSWERED_FOR = timedelta(days=30)
FIRST_WAIT, LONGEST_WAIT = 20, 3600  # seconds, before a mail that failed is tried again


class Collector(threading.local):
    mailbox: Mailbox | None = None  # kept open: providers take a sign-in every 20 seconds for abuse
    complaint = ""
    unopened: frozenset[str] = frozenset()  # folders that have been complained of


_collector = Collector()


def collect() -> bool:
    """Store the game's new mail. Returns whether the mailbox was read to its end."""
    began = timezone.now()
    try:
        _read(read_account("IMAP_URL", settings.IMAP_URL))
    except MailboxError as fault:
        if str(fault) != _collector.complaint:
            logger.error("Mail is not being collected, so nobody is timed out. %s", fault)
        _collector.complaint = str(fault)
        return False
    if _collector.complaint:
        logger.warning("Mail is being collected again.")
    _collector.complaint = ""
    heartbeat.beat(heartbeat.COLLECT, began)
    return True


def hang_up() -> None:
    if _collector.mailbox:
        _collector.mailbox.close()
    _collector.mailbox = None


def _read(account: Account) -> None:
    if not (_collector.mailbox and _collector.mailbox.account == account and _collector.mailbox.answers()):
        hang_up()
    mailbox = _collector.mailbox = _collector.mailbox or Mailbox(account)
    try:
        with mailbox.talking():
            folders = {name: found for name in _folders(mailbox) if (found := _new_mail(mailbox, name))}
            try:
                for arrival in sorted(arrival for new in folders.values() for arrival in new.waiting.values()):
                    _try(mailbox, arrival, folders[arrival.folder])
            finally:
                for new in folders.values():
                    new.save()
    except BaseException:
        hang_up()
        raise


@dataclass
class NewMail:
    """One folder's new mail. Two collectors may both take it: `receive` drops a repeat."""

    bookmark: Bookmark
    top: int
    waiting: dict[int, Arrival]
    troubled: dict[str, list[float]] = field(default_factory=dict)
    fresh: bool = False

    def save(self) -> None:
        mark = self.bookmark
        left = [uid for uid in self.waiting if str(uid) not in self.troubled]
        uid = min(left) - 1 if left else self.top
        if self.fresh or (uid, self.troubled) != (mark.uid, mark.troubled):
            bookmarks.move(mark, uid, self.troubled)


def _folders(mailbox: Mailbox) -> list[str]:
    """Where each key has a folder, they pile up. Those of games that are long over are left alone."""
    keys = {folder: key_of(folder) for folder in mailbox.folders()}
    recent = Q(created__gt=timezone.now() - ANSWERED_FOR) | Q(game__ended=None, game__isnull=False)
    mails = Mail.objects.filter(recent, reply_key__in=[key for key in keys.values() if key])
    live = {"", *mails.values_list("reply_key", flat=True)}
    return [folder for folder, key in keys.items() if key in live]


def _new_mail(mailbox: Mailbox, folder: str) -> NewMail | None:
    if not (opened := mailbox.opens(folder)):
        if folder not in _collector.unopened:
            logger.warning("A folder of the mailbox cannot be opened, so mail in it is not collected.")
        _collector.unopened |= {folder}
        return None
    validity, top = opened
    name = hashlib.sha256(f"{mailbox.account.host}\n{mailbox.account.user}\n{folder}".encode()).hexdigest()
    mark = Bookmark.objects.filter(folder=name, validity=validity).first()
    if not mark:
        since = _unread_since()
        listed = mailbox.arrivals([uid for uid in mailbox.since(since) if uid <= top])
        recent = {arrival.uid: arrival for arrival in listed if arrival.at >= since}
        return NewMail(Bookmark(name, validity, 0), top, recent, fresh=True)
    new = mailbox.search(f"UID {mark.uid + 1}:{top}") if top > mark.uid else []
    due = {int(uid) for uid, (_, again) in mark.troubled.items() if again <= time.time()}
    resting = {int(uid) for uid in mark.troubled} - due
    waiting = {arrival.uid: arrival for arrival in mailbox.arrivals(sorted({*new, *due} - resting))}
    troubled = {uid: tries for uid, tries in mark.troubled.items() if int(uid) in resting or int(uid) in waiting}
    return NewMail(mark, max(top, mark.uid), waiting, troubled)


def _unread_since() -> datetime:
    """Nothing older is waiting for us: it came before the last collection or, if there was none, before any game."""
    open_games = Game.objects.exclude(status=Game.Status.ENDED)
    return (
        heartbeat.last(heartbeat.COLLECT) or open_games.aggregate(first=Min("created"))["first"] or timezone.now()
    ) - MARGIN


def _try(mailbox: Mailbox, arrival: Arrival, new: NewMail) -> None:
    try:
        _take(mailbox, arrival)
    except (OperationalError, InterfaceError):
        raise  # the database is away, which is not the mail's fault
    except Exception as fault:
        failures = int(new.troubled.get(str(arrival.uid), [0])[0])
        wait = min(FIRST_WAIT * (2 ** min(failures, 10) - 1), LONGEST_WAIT)
        new.troubled[str(arrival.uid)] = [failures + 1, time.time() + wait]
        if not failures and not isinstance(fault, OverQuota):
            logger.exception("Mail %s in %s was not collected, and will be tried again", arrival.uid, arrival.folder)
        if isinstance(fault, FAULTS):
            raise
    else:
        new.troubled.pop(str(arrival.uid), None)
    del new.waiting[arrival.uid]


def _take(mailbox: Mailbox, arrival: Arrival) -> None:
    raw = mailbox.fetch(arrival, FIRST_LOOK)
    if not is_for_the_game(raw):
        return
    if arrival.size > MAX_MAIL_BYTES:
        raw = cut_short(raw)
    elif len(raw) >= FIRST_LOOK:
        raw = mailbox.fetch(arrival)
    receive(raw, arrived=arrival.at)
