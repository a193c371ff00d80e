"""The SMTP listener. It takes mail for the site's own address alone, and says 250 only once the mail is stored."""

import asyncio
import logging
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from typing import AnyStr

from aiosmtpd.smtp import SMTP, Envelope, Session
from django.conf import settings
from django.db import close_old_connections

from games.inbound.reading.limits import MAX_MAIL_BYTES
from games.inbound.receive import receive
from games.messages.inbound import MailTooBig
from games.services.accounts.people import is_ours

logger = logging.getLogger(__name__)
MOST_RECIPIENTS = 20
MOST_CALLERS = 100  # each holds a socket, and a mail in memory, in a process that may also serve the pages
STORERS = 4


class Dialogue(SMTP):
    line_length_limit = MAX_MAIL_BYTES  # some clients send a whole HTML part as one line

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        callers = self.event_handler.callers
        if len(callers - {self}) < MOST_CALLERS:  # STARTTLS comes here a second time
            callers.add(self)
        elif isinstance(transport, asyncio.WriteTransport):
            transport.write(b"421 4.3.2 Too many connections. Please try again later\r\n")
            transport.close()

    def connection_lost(self, error: Exception | None) -> None:
        self.event_handler.callers.discard(self)
        super().connection_lost(error)

    async def push(self, status: AnyStr) -> None:
        too_big = isinstance(status, str) and status.startswith("552 ")
        await super().push(f"552 5.3.4 {MailTooBig.text}" if too_big else status)  # type: ignore[type-var]


class Letterbox:
    """aiosmtpd's handler."""

    def __init__(self) -> None:
        self.storers = ThreadPoolExecutor(STORERS, "smtp-store")
        self.callers: set[Dialogue] = set()

    async def handle_RCPT(self, _: SMTP, __: Session, envelope: Envelope, address: str, options: list[str]) -> str:
        if not is_ours(address):
            return f"550 5.1.1 This server takes mail only for {settings.CLUE_ADDRESS}"
        if len(envelope.rcpt_tos) >= MOST_RECIPIENTS:
            return "452 4.5.3 Too many recipients"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _: SMTP, __: Session, envelope: Envelope) -> str:
        try:
            await asyncio.get_running_loop().run_in_executor(self.storers, _store, envelope)
        except Exception:
            logger.exception("a mail could not be stored, and its sender was asked to try again")
            return "451 4.3.0 The mail could not be stored. Please try again later"
        return "250 OK"

    async def handle_exception(self, fault: Exception) -> str:
        """aiosmtpd's own answer is permanent, and would lose the reply."""
        logger.error("an SMTP dialogue failed", exc_info=fault)
        return "451 4.3.0 Please try again later"


def _store(envelope: Envelope) -> None:
    close_old_connections()
    sender = "" if envelope.mail_from == "<>" else envelope.mail_from
    # A reply to all may name the plain address too. Only the keyed ones say what it answers.
    for recipient in [address for address in envelope.rcpt_tos if "+" in address] or envelope.rcpt_tos[:1]:
        receive(envelope.original_content or b"", sender, recipient)


async def listen(listener: socket.socket, tls: ssl.SSLContext | None = None) -> None:
    """Answer on a bound socket until cancelled. With `tls`, STARTTLS is offered."""
    letterbox, domain = Letterbox(), settings.CLUE_ADDRESS.partition("@")[2]

    def dialogue() -> Dialogue:
        return Dialogue(
            letterbox,
            data_size_limit=MAX_MAIL_BYTES,
            enable_SMTPUTF8=True,
            tls_context=tls,
            hostname=domain,
            ident="Clue by Mail",
        )

    async with await asyncio.get_running_loop().create_server(dialogue, sock=listener) as server:
        await server.serve_forever()
