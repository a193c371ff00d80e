"""Hand one mail to the mail server or provider, and say what a failure means."""

import re
import smtplib
import ssl
from base64 import b64encode
from contextlib import suppress
from typing import Any

import idna
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends import smtp

from clue_site.mail_urls import read_account
from clue_site.providers import provider_named
from games.outbound import accounts
from games.outbound.faults import AddressDeferred, Deferred, SendError, Undeliverable, said, unreachable, verdict

__all__ = [
    "METADATA",
    "AddressDeferred",
    "Courier",
    "Deferred",
    "SendError",
    "SmtpBackend",
    "Undeliverable",
    "ascii_address",
    "hand_over",
]

METADATA = "clue_key"
_BAD_RECIPIENT = re.compile(r"\bto'? parameter is not a valid address")  # Mailgun's words


class Courier:
    """Hands several mails over on one connection to the mail server. After a failure it opens another."""

    def __init__(self) -> None:
        self._connection = None if settings.CLUE_ESP else get_connection()

    def hand_over(self, message: EmailMessage) -> None:
        try:
            if self._connection:
                self._connection.open()
                message.connection = self._connection
            hand_over(message)
        except Exception:
            self.close()
            raise

    def close(self) -> None:
        if self._connection:
            self._connection.close()


def ascii_address(address: str) -> str:
    """Django would follow IDNA 2003, by which straße.example is strasse.example: somebody else's domain."""
    local, _, domain = address.rpartition("@")
    try:
        return address if domain.isascii() else f"{local}@{idna.encode(domain, uts46=True).decode()}"
    except idna.IDNAError:
        return address


def hand_over(message: EmailMessage) -> None:
    message.to = [*map(ascii_address, message.to)]
    try:
        if settings.CLUE_ESP:
            _post_to_provider(message)
        else:
            message.send()
    except smtplib.SMTPRecipientsRefused as refused:
        raise _refusal(*next(iter(refused.recipients.values())), about_recipient=True) from refused
    except smtplib.SMTPResponseException as refused:
        raise _refusal(refused.smtp_code, refused.smtp_error, about_recipient=False) from refused
    except OSError as fault:
        raise Deferred(f"The mail server broke off ({said(str(fault) or type(fault).__name__)}).") from fault


def _refusal(code: int, words: bytes | str, about_recipient: bool) -> SendError:
    return verdict(code, said(words), about_recipient)(f"The mail server said: {code} {said(words)}")


def _post_to_provider(message: EmailMessage) -> None:
    from anymail import exceptions  # late: it brings `requests`, which other sites never need

    provider, able = settings.CLUE_ESP, provider_named(settings.CLUE_ESP)
    if able.metadata:
        vars(message)["metadata"] = {METADATA: message.extra_headers["Message-ID"].strip("<").partition("@")[0]}
    message.extra_headers = {name: value for name, value in message.extra_headers.items() if able.takes(name)}
    try:
        message.send()
    except exceptions.AnymailRecipientsRefused as refused:
        raise Undeliverable(f"{provider} does not send to this address: {said(refused.response.text)}") from refused
    except exceptions.AnymailError as fault:
        status, words = fault.status_code, said(str(fault))
        if status == 400 and _BAD_RECIPIENT.search(words):
            raise Undeliverable(words) from fault
        if status in (401, 403):
            words = f"{provider} refused the key. Check the ANYMAIL_{provider.upper()}_ settings. {words}"
        raise Deferred(words) from fault
    except ImproperlyConfigured as fault:
        raise Deferred(said(str(fault))) from fault


class SmtpBackend(smtp.EmailBackend):
    """The server of EMAIL_URL. A connection that cannot be opened is `Deferred`, with what to set."""

    def __init__(self, **options: Any) -> None:
        self.account = account = read_account("EMAIL_URL", settings.EMAIL_URL)
        options |= {"use_ssl": account.security == "ssl", "use_tls": account.security == "tls"}
        super().__init__(account.host, account.port, "", "", **options)

    @property
    def ssl_context(self) -> ssl.SSLContext:
        return accounts.tls_context()

    def open(self) -> bool | None:
        if why := accounts.resting(self.account):
            raise Deferred(why)
        try:
            opened = super().open()
            if opened and self.connection and self.account.user:
                self._sign_in(self.connection)
        except Deferred:
            self.close()
            raise
        except OSError as fault:
            self.close()
            raise Deferred(unreachable(self.account, fault)) from fault
        return opened

    def _sign_in(self, connection: smtplib.SMTP) -> None:
        user, password, server = self.account.user, self.account.password, self.account.server
        try:
            if (user + password).isascii():
                connection.login(user, password)
            else:  # smtplib's own login takes only ASCII
                connection.ehlo_or_helo_if_needed()
                code, words = connection.docmd("AUTH PLAIN", b64encode(f"\0{user}\0{password}".encode()).decode())
                if code != 235:
                    raise smtplib.SMTPAuthenticationError(code, words)
        except smtplib.SMTPAuthenticationError as refusal:
            why = accounts.refused(self.account, f"{refusal.smtp_code} {said(refusal.smtp_error)}")
            raise Deferred(why) from refusal
        except smtplib.SMTPNotSupportedError as refusal:
            raise Deferred(
                f"{server} takes no password here. Begin EMAIL_URL with smtp+tls://, or leave out the user."
            ) from refusal
        accounts.signed_in(self.account)

    def close(self) -> None:
        with suppress(OSError):  # a mail that was accepted is sent, however the goodbye goes
            super().close()
