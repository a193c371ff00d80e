"""The one way in for mail: store it raw, with its envelope, before anyone is told that we have it."""

import hashlib
from datetime import datetime

from django.utils import timezone

from games.inbound.reading import Heading, key_in_address, keys_in_headers, read_headers, read_mail
from games.models import Inbound, Mail
from games.services.accounts.people import is_ours
from games.services.dispatch import inbox


def receive(
    raw: bytes, envelope_from: str | None = None, envelope_to: str = "", arrived: datetime | None = None
) -> Inbound | None:
    """Returns None for a repeat. `envelope_from` is "" for a bounce's empty path, and None if it is not known."""
    heading = read_headers(raw)
    mail = answered_mail(raw, heading, envelope_to)
    identity = heading.message_id.encode(errors="replace") or _content(raw, heading)
    return inbox.keep(
        raw,
        hashlib.sha256(f"{mail and mail.reply_key}\n".encode() + identity).hexdigest(),
        mail,
        envelope_from=envelope_from and _text(envelope_from),
        envelope_to=_text(envelope_to),
        sender=_text(heading.sender),
        received=min(arrived or timezone.now(), timezone.now()),
    )


def answered_mail(raw: bytes, heading: Heading, envelope_to: str = "") -> Mail | None:
    """Our mail that this one answers. The envelope's key counts first, else the newest that it mentions."""
    for address in (envelope_to, *heading.delivered_to, *(address for _, address in (*heading.to, *heading.cc))):
        key = key_in_address(address) if is_ours(address) else None
        if key and (found := Mail.objects.filter(reply_key=key).first()):
            return found
    mentioned = Mail.objects.order_by("-id")
    return (
        mentioned.filter(reply_key__in=keys_in_headers(heading)).first()
        or mentioned.filter(reply_key__in=read_mail(raw, None).keys).first()
    )


def _content(raw: bytes, heading: Heading) -> bytes:
    """The same for a second delivery, whose relays will have added other headers."""
    body = raw.replace(b"\r\n", b"\n").partition(b"\n\n")[2]
    return f"{heading.sender}\n{heading.date}\n{heading.subject}\n".encode(errors="replace") + body


def _text(header: str) -> str:
    return "".join(filter(str.isprintable, header))[:320]
