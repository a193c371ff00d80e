"""EMAIL_URL and IMAP_URL: a server, how to secure the connection, and who signs in."""

import re
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import quote, unquote

from django.core.exceptions import ImproperlyConfigured

Security = Literal["ssl", "tls", "plain"]  # encrypted from the start, upgraded with STARTTLS, or not at all

PROTOCOLS = {"EMAIL_URL": "smtp", "IMAP_URL": "imap"}
PORTS = {"smtp": {"ssl": 465, "tls": 587, "plain": 25}, "imap": {"ssl": 993, "tls": 143, "plain": 143}}
ADDRESS = re.compile(r"[a-z0-9._-]{1,37}@[a-z0-9.-]+")  # a reply key must fit in the 64 before the @
THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
# The last @ ends the password, so one that was pasted in with its #, / or @ is read as it stands.
_URL = re.compile(
    r"(?P<protocol>smtp|imap)(?P<form>s|\+ssl|\+tls|\+plain|)://(?:(?P<user>[^:]*)(?::(?P<password>.*))?@)?"
    r"(?P<host>(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?|\[[0-9a-f:]+\])(?::(?P<port>[0-9]{1,5}))?(?:/(?:inbox)?)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Account:
    protocol: str
    security: Security
    host: str
    port: int
    user: str = ""
    password: str = field(default="", repr=False)

    @property
    def server(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def variable(self) -> str:
        return next(name for name, protocol in PROTOCOLS.items() if protocol == self.protocol)

    @property
    def url(self) -> str:
        login = f"{quote(self.user, safe='')}:{quote(self.password, safe='')}@" if self.user else ""
        return f"{self.protocol}+{self.security}://{login}{self.server}"


def read_account(variable: str, url: str) -> Account:
    protocol, found = PROTOCOLS[variable], _URL.fullmatch(url.strip())
    if not found or found["protocol"].lower() != protocol or not 0 < int(found["port"] or 1) < 65536:
        example = f"{protocol}+ssl://USER:PASSWORD@{protocol}.example.org:{PORTS[protocol]['ssl']}"
        raise ImproperlyConfigured(f"{variable} cannot be read. Write it as {example}, or run the setup command.")
    host, port = found["host"].strip("[]").lower(), int(found["port"] or 0)
    user, password = unquote(found["user"] or ""), unquote(found["password"] or "")
    if not (user + password).isprintable():
        raise ImproperlyConfigured(f"{variable} has an invisible character in its user or password. Write a % as %25.")
    security = _security(protocol, found["form"].lower(), port, bool(password) and host not in THIS_MACHINE)
    return Account(protocol, security, host, port or PORTS[protocol][security], user, password)


def _security(protocol: str, form: str, port: int, exposes_password: bool) -> Security:
    ports = PORTS[protocol]
    if form == "+ssl" or (form == "s" and port not in (ports["tls"], ports["plain"])):
        return "ssl"
    if form in ("+tls", "s"):
        return "tls"
    if form == "+plain":
        return "plain"
    return "ssl" if port == ports["ssl"] else "tls" if exposes_password else "plain"
