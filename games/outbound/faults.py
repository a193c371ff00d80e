"""A mail server's faults, in words for the host."""

import socket
import ssl

from clue_site.logs import SECRETS
from clue_site.mail_urls import PORTS, PROTOCOLS, Account

LONGEST = 300


def said(words: bytes | str) -> str:
    """A server's words on one line. They may repeat a reply address, so keys are taken out."""
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    return SECRETS.sub("[secret]", "".join(filter(str.isprintable, " ".join(text.split()))))[:LONGEST]


def unreachable(account: Account, fault: Exception) -> str:
    """Why no connection could be opened, and what to set."""
    protocol, server = account.protocol, account.server
    variable = next(name for name, spoken in PROTOCOLS.items() if spoken == protocol)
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
    return f"No connection to {server} ({said(str(fault) or type(fault).__name__)}). Check {variable}."
