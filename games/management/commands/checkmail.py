import time
from argparse import ArgumentParser
from contextlib import closing
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.db.models import Exists, OuterRef
from django.utils import timezone

from clue_site.mail_urls import read_account
from clue_site.providers import provider_named
from games.inbound.mailbox import MailboxError
from games.inbound.reading import read_headers, read_mail
from games.inbound.reading.parts import open_parts, read_part
from games.management import database
from games.management.base import ClueCommand, whole_number
from games.management.connecting.round_trip import Found, MailboxWatch, Probe, ServerWatch, Watch
from games.models import Game, LocalMail, Mail
from games.outbound.transport import Deferred, SendError, hand_over
from games.services.accounts.people import clean_email
from games.services.clocks import heartbeat
from games.services.refused import Refused

LOOK_EVERY = 1.0  # seconds
NO_PLUS = (
    "Plus addresses failed: mail for {address} arrives, but mail for {tagged} does not. Every reply goes to such an "
    "address. Turn on plus addressing (or subaddressing) at the provider, or give the game a mailbox elsewhere."
)


class Command(ClueCommand):
    help = "Send mail from the site to itself, and say which leg fails and what to set."
    mistakes = (Refused,)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--wait", default=90, type=whole_number(1, 3600), metavar="SECONDS", help="default: 90")
        parser.add_argument("--to", metavar="ADDRESS", help="also send a test to this address of your own")

    def handle(self, *args: Any, **given: Any) -> None:
        if settings.CLUE_POST_OFFICE:
            raise CommandError("No mail account is set. Run the setup command, or set EMAIL_URL or CLUE_ESP.")
        if settings.CLUE_ADDRESS.endswith("@localhost"):
            raise CommandError("Set CLUE_ADDRESS to the address that the game sends from and that players write to.")
        outside = Probe(clean_email(given["to"])) if given["to"] else None
        plain, tagged = Probe(settings.CLUE_ADDRESS), Probe()
        try:
            with closing(self._watch(plain)) as watch:
                expected = self._send(plain, tagged, outside)
                arrived = _wait(watch, expected, given["wait"])
        except MailboxError as fault:
            raise CommandError(f"Receiving failed. {fault}") from None
        if not arrived:
            raise CommandError(f"Receiving failed: nothing came back in {given['wait']} seconds. {_way_in_advice()}")
        self.stdout.write(f"Receiving works: mail for {settings.CLUE_ADDRESS} came back.")
        if tagged not in arrived:
            example = settings.CLUE_ADDRESS.replace("@", "+anything@")
            raise CommandError(NO_PLUS.format(address=settings.CLUE_ADDRESS, tagged=example))
        self.stdout.write("Plus addresses work.")
        self._remark(tagged, arrived[tagged])
        self.stdout.write("Mail is ready.")
        if trials := _trial_games():
            folder = f"rename the folder {settings.CLUE_DATA_DIR}"
            afresh = folder if connection.vendor == "sqlite" else "set DATABASE_URL to an empty database"
            self.stdout.write(
                f"Unfinished games from the post office: {trials}. Their players will now get real mail. "
                f"To start without any earlier game, stop the server and {afresh}."
            )

    def _watch(self, probe: Probe) -> Watch:
        """With no way in, sending is still tried, so that the host hears of both legs."""
        try:
            if settings.IMAP_URL:
                return MailboxWatch()
            swept = heartbeat.last(heartbeat.SWEEP) if database.is_current() else None
            if swept and timezone.now() - swept < timedelta(minutes=1):
                return ServerWatch()
            fault = "The server is not running. Start it and check again; for an ordinary mailbox, set IMAP_URL."
        except MailboxError as refusal:
            fault = str(refusal)
        self._send(probe)
        raise CommandError(f"Receiving failed. {fault}")

    def _send(self, plain: Probe, tagged: Probe | None = None, outside: Probe | None = None) -> list[Probe]:
        """Returns those that should come back."""
        try:
            for probe in filter(None, (plain, outside)):
                hand_over(probe.message)
        except SendError as fault:
            raise CommandError(f"Sending to {probe.to} failed. {fault}{_sending_advice(fault)}") from None
        sender = settings.CLUE_ESP or read_account("EMAIL_URL", settings.EMAIL_URL).server
        self.stdout.write(f"Sending works: {sender} took the mail.")
        if outside:
            self.stdout.write(f'Look for "{outside.subject}" at {outside.to}, in the spam folder too.')
        self.stdout.flush()
        try:
            if tagged:
                hand_over(tagged.message)
                return [plain, tagged]
        except Deferred as fault:
            raise CommandError(f"Sending to a plus address failed. {fault}") from None
        except SendError:
            pass  # the address is unknown there, which is said once the plain one has come
        return [plain]

    def _remark(self, probe: Probe, found: Found) -> None:
        if found.spam_folder:
            self.stdout.write(
                f"The test went to {found.spam_folder}, which is collected too. Warn players to look in theirs."
            )
        if (sender := read_headers(found.raw).sender) != settings.CLUE_ADDRESS:
            self.stdout.write(f"The provider changed the sender to {sender}. Set CLUE_ADDRESS to that address.")
        open_parts(mail := read_part(memoryview(found.raw)))
        pages = [part.text() for part in mail.walk() if part.kind == "text/html"]
        if probe.link and not all(f'"{probe.link}"' in page for page in pages):
            self.stdout.write("The provider rewrites links, so it sees players' private ones. Turn off click tracking.")
        if probe.reply_to not in mail.header("reply-to").lower():
            self.stdout.write("The provider drops Reply-To. A reply finds its game by its thread or its quote instead.")


def _wait(watch: Watch, expected: list[Probe], seconds: int) -> dict[Probe, Found]:
    """A filter may add to a subject. A bounce may repeat it, and is no arrival."""
    arrived: dict[Probe, Found] = {}
    bounced: set[Probe] = set()
    end = time.monotonic() + seconds
    while True:
        for found in watch.news():
            received = read_mail(found.raw, None)
            for probe in (probe for probe in expected if probe.token.encode() in found.raw):
                if not received.bounce:
                    arrived[probe] = found
                elif received.bounce.permanent:
                    bounced.add(probe)
        if len(bounced.union(arrived)) == len(expected) or time.monotonic() > end:
            return arrived
        time.sleep(LOOK_EVERY)


def _trial_games() -> int:
    if not database.is_current():
        return 0
    letters = LocalMail.objects.filter(recipient=OuterRef("address__email"), delivered__gte=OuterRef("created"))
    mails = Mail.objects.filter(Exists(letters))
    return Game.objects.exclude(status=Game.Status.ENDED).filter(id__in=mails.values("game")).count()


def _sending_advice(fault: SendError) -> str:
    if "EMAIL_URL" in str(fault) or "ANYMAIL_" in str(fault):
        return ""
    if not isinstance(fault, Deferred):
        return " Check that this address exists."
    account = f"the ANYMAIL_{settings.CLUE_ESP.upper()}_ settings" if settings.CLUE_ESP else "the user in EMAIL_URL"
    return f" Check {account}, and that this account may send as CLUE_ADDRESS ({settings.CLUE_ADDRESS})."


def _way_in_advice() -> str:
    address, domain = settings.CLUE_ADDRESS, settings.CLUE_ADDRESS.partition("@")[2]
    if settings.IMAP_URL:
        return f"Check that IMAP_URL names the mailbox of {address}, and that no filter moves mail out of its inbox."
    if not settings.CLUE_ESP or not provider_named(settings.CLUE_ESP).inbound:
        return (
            f"Check that the MX record of {domain} names this machine, and that its port 25 is open and leads to "
            "the SMTP listener (CLUE_SMTP_LISTEN). For an ordinary mailbox, set IMAP_URL instead."
        )
    route = f"{settings.CLUE_ESP}/inbound_mime" if settings.CLUE_ESP == "mailgun" else f"{settings.CLUE_ESP}/inbound/"
    site = (settings.CLUE_URL or "https://HOST").replace("://", "://SECRET@")
    return (
        f"{'' if settings.CLUE_URL else 'Set CLUE_URL. '}Check that the MX record of {domain} names the provider, and "
        f"that it posts inbound mail to {site}/anymail/{route}, where SECRET is ANYMAIL_WEBHOOK_SECRET."
    )
