"""The SMTP listener. It takes mail for the site's own address alone, and says 250 only once the mail is stored."""

import asyncio
import ipaddress
import logging
import re
import socket
import ssl
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile
from typing import IO, AnyStr

from aiosmtpd.smtp import SMTP, Envelope, Session, syntax
from django.conf import settings
from django.db import close_old_connections, connections

from games.inbound.reading.limits import MAX_MAIL_BYTES
from games.inbound.receive import is_postmaster, receive
from games.messages.inbound import MailTooBig
from games.services.incoming.quotas import OverQuota
from games.services.site_addresses import takes_mail_for

logger = logging.getLogger(__name__)
MOST_RECIPIENTS = 20
MOST_CALLERS = 100  # each holds a socket, in a process that may also serve the pages
STORERS = 4
SMALL = 256 * 1024  # a larger mail waits on disk, and only one at a time is stored
_END_OF_DATA = b"\r\n.\r\n"
# Microsoft's servers send AUTH=<>, and others these requests for notices, whether we offer them or not.
_UNUSED_PARAMETER = re.compile(r"(?<=\S) +(?:AUTH|RET|ENVID|NOTIFY|ORCPT)=\S+", re.IGNORECASE)


class Connection(SMTP):
    line_length_limit = 32 * 1024  # of a command, and of each piece of a mail that is read
    network = ""
    heard = 0.0
    storing = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        host = ipaddress.ip_address(transport.get_extra_info("peername", ("::",))[0])
        host = getattr(host, "ipv4_mapped", None) or host
        self.network = str(host if host.version == 4 else ipaddress.ip_network((host, 64), strict=False))
        self.heard = time.monotonic()
        self.event_handler.admit(self)

    def data_received(self, data: bytes) -> None:
        self.heard = time.monotonic()
        super().data_received(data)

    def connection_lost(self, error: Exception | None) -> None:
        self.event_handler.callers.discard(self)
        super().connection_lost(error)

    def hang_up(self) -> None:
        if isinstance(self.transport, asyncio.WriteTransport):
            self.transport.write(b"421 4.3.2 Too many connections. Please try again later\r\n")
            self.transport.abort()

    async def push(self, status: AnyStr) -> None:
        too_big = isinstance(status, str) and status.startswith("552 ")
        await super().push(f"552 5.3.4 {MailTooBig.text}" if too_big else status)  # type: ignore[type-var]

    @syntax("MAIL FROM: <address>")
    async def smtp_MAIL(self, arg: str | None) -> None:
        await super().smtp_MAIL(arg and _UNUSED_PARAMETER.sub("", arg))

    @syntax("RCPT TO: <address>")
    async def smtp_RCPT(self, arg: str | None) -> None:
        await super().smtp_RCPT(arg and _UNUSED_PARAMETER.sub("", arg))

    @syntax("DATA")
    async def smtp_DATA(self, arg: str) -> None:
        """aiosmtpd's own makes an object of every line: 2 GB for a mail of blank ones."""
        if not self.envelope or not self.envelope.rcpt_tos:
            await self.push("503 5.5.1 RCPT comes first")
            return
        await self.push("354 End data with <CR><LF>.<CR><LF>")
        with SpooledTemporaryFile(SMALL) as spool:
            size = await self._read_data(spool)
            self.storing = True
            status = "552 " if size > MAX_MAIL_BYTES else await self.event_handler.store(self.envelope, spool, size)
            self.storing = False
        self.envelope = Envelope()
        await self.push(status)

    async def _read_data(self, spool: IO[bytes]) -> int:
        """Returns the mail's size. Past the limit, it is read but not kept."""
        assert self._reader
        size, recent = 0, b"\r\n"
        while piece := await self._reader.read(self.line_length_limit):
            self._reset_timeout()
            recent = recent[1 - len(_END_OF_DATA) :] + piece
            _, ended, following = recent.partition(_END_OF_DATA)
            size += len(piece) - len(following)
            if size <= MAX_MAIL_BYTES + len(_END_OF_DATA):
                spool.write(piece)
            if ended:
                self._reader.feed_data(following)
                return size - len(b".\r\n")
        raise ConnectionResetError


class MailHandler:
    """aiosmtpd's handler."""

    def __init__(self) -> None:
        self.storers, self.storer_of_large = ThreadPoolExecutor(STORERS, "smtp-store"), ThreadPoolExecutor(1)
        self.callers: set[Connection] = set()

    def admit(self, caller: Connection) -> None:
        """If there is no room, the network with the most connections loses the one that has been quiet longest."""
        self.callers.add(caller)
        if len(self.callers) > MOST_CALLERS:
            held = Counter(each.network for each in self.callers)
            spare = max(self.callers, key=lambda each: (not each.storing, held[each.network], -each.heard))
            self.callers.discard(spare)
            spare.hang_up()

    async def handle_EHLO(self, _: SMTP, session: Session, __: Envelope, name: str, offers: list[str]) -> list[str]:
        session.host_name = name
        return [offer for offer in offers if not offer.startswith("250-AUTH")]  # nobody signs in here

    async def handle_RCPT(self, _: SMTP, __: Session, envelope: Envelope, address: str, options: list[str]) -> str:
        if not (takes_mail_for(address) or is_postmaster(address)):
            return f"550 5.1.1 This server takes mail only for {settings.CLUE_ADDRESS}"
        if len(envelope.rcpt_tos) >= MOST_RECIPIENTS:
            return "452 4.5.3 Too many recipients"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def store(self, envelope: Envelope, spool: IO[bytes], size: int) -> str:
        storers = self.storers if size <= SMALL else self.storer_of_large
        try:
            await asyncio.get_running_loop().run_in_executor(storers, _store, envelope, spool, size)
        except OverQuota:
            return "452 4.7.0 Too much mail today that answers none of ours. Please try again later"
        except Exception:
            logger.exception("a mail could not be stored, and its sender was asked to try again")
            return "451 4.3.0 The mail could not be stored. Please try again later"
        return "250 OK"

    async def handle_exception(self, fault: Exception) -> str:
        """aiosmtpd's own answer is permanent, and would lose the reply."""
        logger.error("an SMTP dialogue failed", exc_info=fault)
        return "451 4.3.0 Please try again later"


def _store(envelope: Envelope, spool: IO[bytes], size: int) -> None:
    close_old_connections()
    spool.seek(0)
    raw = spool.read(size).replace(b"\r\n.", b"\r\n").removeprefix(b".")
    receive(raw, "" if envelope.mail_from == "<>" else envelope.mail_from, *envelope.rcpt_tos)
    if size > SMALL:
        connections.close_all()  # psycopg remembers the text of its last hundred statements, mail and all


async def listen(listener: socket.socket, tls: ssl.SSLContext | None = None) -> None:
    """Answer on a bound socket until cancelled. With `tls`, STARTTLS is offered."""
    handler, domain = MailHandler(), settings.CLUE_ADDRESS.partition("@")[2]

    def connection() -> Connection:
        return Connection(
            handler,
            data_size_limit=MAX_MAIL_BYTES,
            enable_SMTPUTF8=True,
            tls_context=tls,
            hostname=domain,
            ident="Clue by Mail",
        )

    async with await asyncio.get_running_loop().create_server(connection, sock=listener) as server:
        await server.serve_forever()
