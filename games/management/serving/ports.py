"""Listening sockets, opened before anything else so that a busy port stops a command at once."""

import errno
import socket
from argparse import ArgumentParser

from django.conf import settings
from django.core.management.base import CommandError

from games.management.base import whole_number


def add_address(parser: ArgumentParser, what: str, setting: str, prefix: str = "") -> None:
    host, _, port = getattr(settings, setting).rpartition(":")
    parser.add_argument(f"--{prefix}host", default=host.strip("[]"), help=f"where {what} listens; default: {host}")
    parser.add_argument(f"--{prefix}port", default=port, type=whole_number(1, 65535), help=f"default: {port}")


def open_port(host: str, port: int, prefix: str = "", hint: str = "") -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as fault:
        code = getattr(fault, "errno", None)
        if code == errno.EADDRINUSE:
            advice = f"Stop the program that has it, or choose another with --{prefix}port{hint}."
            raise CommandError(f"Port {port} is already in use. {advice}") from None
        if code == errno.EACCES:
            raise CommandError(f"This user may not open port {port}. Choose a --{prefix}port above 1023.") from None
        raise CommandError(f"--{prefix}host {host[:80]!r} is not an address of this machine.") from None
