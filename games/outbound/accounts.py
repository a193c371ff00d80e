"""What SMTP and IMAP accounts share: whose certificates are trusted, and a rest after a refused sign-in."""

import os
import re
import ssl
import time
from functools import cache

import certifi

from clue_site.mail_urls import Account

FIRST_REST, LONGEST_REST = 60, 3600  # seconds
_FOR_NOW = re.compile(r"^4\d\d |too many|try again|temporar|\[(?:unavailable|limit|inuse)\]", re.IGNORECASE)
_refusals: dict[Account, tuple[float, float, str]] = {}  # the length of its rest, the end, and why


def tls_context() -> ssl.SSLContext:
    return _context(os.environ.get("SSL_CERT_FILE", ""))


@cache
def _context(own_certificates: str) -> ssl.SSLContext:
    context = ssl.create_default_context()
    if not own_certificates:
        context.load_verify_locations(certifi.where())  # Python from python.org on macOS has none at first
    return context


def resting(account: Account) -> str:
    """Why this process must not sign in yet, or nothing. Providers lock an account that keeps failing."""
    rest, end, why = _refusals.get(account, (0, 0, ""))
    return why if end - rest <= time.time() < end else ""


def refused(account: Account, words: str) -> str:
    """Begin a rest, and return what to tell the host."""
    advice = (
        "It refuses sign-ins for now, which need not mean that the password is wrong."
        if _FOR_NOW.search(words)
        else f"Check the user and password in {account.variable}: "
        "most providers want an app password, not the usual one."
    )
    why = f"{account.server} did not let {account.user or 'us'} sign in ({words}). {advice}"
    rest = min(2 * _refusals[account][0], LONGEST_REST) if account in _refusals else FIRST_REST
    _refusals[account] = rest, time.time() + rest, why
    return why


def signed_in(account: Account) -> None:
    _refusals.pop(account, None)
