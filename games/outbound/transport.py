"""Hand one mail to the mail server or provider, and say what a failure means."""

import smtplib

from django.core.mail import EmailMessage


class SendError(Exception):
    """The message says why, for the admin; it never holds a key."""


class Deferred(SendError):
    """Our side cannot send just now. Nothing is wrong with the address."""


class AddressDeferred(Deferred):
    """This address cannot take mail just now."""


class Undeliverable(SendError):
    """This address will never take the mail."""


def hand_over(message: EmailMessage) -> None:
    try:
        message.send()
    except smtplib.SMTPRecipientsRefused as refused:
        code, _ = next(iter(refused.recipients.values()))
        raise (Undeliverable if code >= 500 else AddressDeferred)(f"SMTP {code}") from refused
    except OSError as fault:
        raise Deferred(type(fault).__name__) from fault
