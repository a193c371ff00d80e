import asyncio
import ssl
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from games.inbound import smtp
from games.management.serving.ports import add_address, open_port
from games.management.serving.roles import Role
from games.management.serving.supervisor import Supervisor


class Command(Role):
    help = "Take mail for the site's address by SMTP."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address(parser, "inbound SMTP", "CLUE_SMTP_LISTEN")
        parser.add_argument("--certificate", metavar="FILE", help="offer STARTTLS with this PEM chain")
        parser.add_argument("--key", metavar="FILE", help="its private key, if that is not in the same file")

    def handle(self, *args: Any, **given: Any) -> None:
        tls = _tls(given["certificate"], given["key"])
        listener, supervisor = open_port(given["host"], given["port"]), Supervisor()
        supervisor.start("SMTP listener", lambda: asyncio.run(smtp.listen(listener, tls)))
        supervisor.wait()


def _tls(certificate: str | None, key: str | None) -> ssl.SSLContext | None:
    if certificate is None and key is None:
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate or "", key, password="")
    except OSError as fault:
        raise CommandError(f"--certificate and --key must name a PEM chain and its key ({fault.strerror}).") from None
    return context
