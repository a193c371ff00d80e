"""A mail server's faults: whose they are, and in words for the host."""

import re
import socket
import ssl

from clue_site.logs import SECRETS
from clue_site.mail_urls import PORTS, Account

LONGEST = 300
_ADDRESS = re.compile(r"\S*@\S*")
_STATUS = re.compile(r"(?<![\d.])([45])\.(\d{1,3}\.\d{1,3})(?!\.?\d)")
_FULL = re.compile(
    r"(?:mail ?box|inbox|folder|disk) (?:is )?(?:full|quota)|over ?quota|out of storage"
    r"|insufficient (?:\w+ )?(?:storage|space)"
)
_NO_DOMAIN = re.compile(r"nxdomain|domain (?:name )?(?:\S+ )?(?:not found|could(?: not|n't) be found)|null mx")
_LATER = re.compile(r"try (?:again )?later|try again|temporar|greylist|timed out|expired")
_UNKNOWN = re.compile(
    r"no such (?:user|mailbox|recipient)|(?:user|mailbox|recipient) (?:is )?(?:unknown|not found)"
    r"|unknown (?:user|mailbox|recipient)|(?:user|mailbox|account)[\w ]{0,30} does(?: not|n't) exist"
)
_SENDER = re.compile(r"sender|from address")
_OURS = re.compile(
    r"quota|limit|too many|too (?:large|big)|\brate\b|throttl|relay|\bauth|log ?in|sign in|spam|block|polic|reputation"
    r"|unsolicited|blacklist|dnsbl|\brbl\b|dmarc|dkim|\bspf\b|virus|content"
)


class SendError(Exception):
    """The message says why, for the admin; it never holds a key."""


class Deferred(SendError):
    """Our side cannot send just now. Nothing is wrong with the address."""


class AddressDeferred(Deferred):
    """This address cannot take mail just now."""


class Undeliverable(SendError):
    """This address will never take the mail."""


def verdict(code: int, words: str, about_recipient: bool = True) -> type[SendError]:
    """The one judge of a refusal, whether a server gave it to us, wrote it in a bounce or told a provider.

    Sending limits, spam filters and a refused sender come with 550 too, and say nothing of the address.
    """
    text = _ADDRESS.sub("", words[: 4 * LONGEST].lower())  # an address can spell any word
    kind, status = found.groups() if (found := _STATUS.search(text)) else ("5", "")
    bad_address = Undeliverable if code >= 500 and kind == "5" else AddressDeferred
    if code >= 500 and _NO_DOMAIN.search(text) and not _SENDER.search(text):
        return Undeliverable  # Gmail gives up on a mistyped domain with 4.0.0
    if status in ("1.1", "1.2", "1.3", "1.6", "1.10") and not _SENDER.search(text):
        return bad_address
    if code in (421, 530) or status in ("1.7", "1.8", "4.5") or _SENDER.search(text):
        return Deferred
    if _FULL.search(text) or (status == "2.2" and about_recipient):
        return AddressDeferred
    if _UNKNOWN.search(text):
        return bad_address
    if _OURS.search(text) or status.startswith(("3.", "5.3", "6.", "7.")) or not about_recipient:
        return Deferred
    return AddressDeferred if _LATER.search(text) else bad_address


def said(words: bytes | str) -> str:
    """A server's words on one line. They may repeat a reply address, so keys are taken out."""
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    return SECRETS.sub("[secret]", "".join(filter(str.isprintable, " ".join(text.split()))))[:LONGEST]


def unreachable(account: Account, fault: Exception) -> str:
    """Why no connection could be opened, and what to set."""
    protocol, server, variable = account.protocol, account.server, account.variable
    ports = PORTS[protocol]
    forms = f"In {variable}, port {ports['ssl']} goes with {protocol}+ssl:// and {ports['tls']} with {protocol}+tls://."
    if isinstance(fault, socket.gaierror):
        return f"{account.host} was not found. Check the name in {variable}, and that this machine is online."
    if isinstance(fault, ConnectionRefusedError):
        return f"Nothing listens at {server}. Check the server and port in {variable}."
    if isinstance(fault, ssl.SSLCertVerificationError):
        return (
            f"The certificate of {server} is not trusted ({said(fault.verify_message).rstrip('.')}). "
            f"Check the name in {variable}; for a certificate of your own, set SSL_CERT_FILE."
        )
    if isinstance(fault, ssl.SSLError) or "TLS" in str(fault):
        return f"{server} does not offer that kind of encryption. {forms}"
    if isinstance(fault, TimeoutError) or "timed out" in str(fault):
        return f"{server} did not answer in time. {forms} A firewall may also be in the way."
    if getattr(fault, "smtp_code", 0) == -1 or "unexpected response" in str(fault):  # another protocol's greeting
        return f"{server} is not an {protocol.upper()} server. Check the server and port in {variable}."
    return f"No connection to {server} ({said(str(fault) or type(fault).__name__)}). Check {variable}."
