"""The one way in for mail: store it raw, with its envelope, before anyone is told that we have it."""

import hashlib
from datetime import datetime
from typing import Any

from django.conf import settings
from django.utils import timezone

from games.inbound.reading import Heading, key_in_address, keys_in_headers, read_headers, read_mail
from games.inbound.reading.limits import MAX_KEYLESS_BYTES
from games.models import Inbound, Mail
from games.services.dispatch import inbox
from games.services.incoming import quotas
from games.services.site_addresses import takes_mail_for

MOST_ADDRESSES = 100  # that are looked through for a key


def receive(
    raw: bytes, envelope_from: str | None = None, *recipients: str, arrived: datetime | None = None
) -> Inbound | None:
    """Returns None for a repeat. `envelope_from` is "" for a bounce's empty path, and None if it is not known.

    A mail to several reply addresses answers each, but is stored once. One with no key may raise `OverQuota`.
    """
    heading = read_headers(raw)
    first = None
    for recipient, mail in _answered(raw, heading, recipients):
        kept = raw if mail else raw[:MAX_KEYLESS_BYTES]
        fields = {
            "raw": b"" if first else kept,
            "original": first,
            "envelope_from": envelope_from and _text(envelope_from),
            "envelope_to": _text(recipient),
            "sender": _text(heading.sender),
            "received": min(arrived or timezone.now(), timezone.now()),
        }
        digest = _digest(raw, heading, mail)
        inbound = _keep(digest, mail, fields)
        if not inbound and (version := _correction(kept, digest, mail)):
            inbound = _keep(hashlib.sha256(f"{digest}\n{version}".encode()).hexdigest(), mail, fields)
        first = first or inbound
    return first


def is_postmaster(address: str) -> bool:
    """Every mail server must take mail for it."""
    return address.lower() in ("postmaster", f"postmaster@{settings.CLUE_ADDRESS.partition('@')[2]}")


def answered_mail(raw: bytes, heading: Heading) -> Mail | None:
    """Our mail that this one answers: the key in its address counts first, else the newest that it mentions."""
    for address in (*heading.delivered_to, *(address for _, address in (*heading.to, *heading.cc)))[:MOST_ADDRESSES]:
        if found := _addressed(address):
            return found
    mentioned = Mail.objects.order_by("-id")
    return (
        mentioned.filter(reply_key__in=keys_in_headers(heading)).first()
        or mentioned.filter(reply_key__in=read_mail(raw[:MAX_KEYLESS_BYTES], None).keys).first()
    )


def _addressed(address: str) -> Mail | None:
    key = key_in_address(address) if takes_mail_for(address) else None
    return Mail.objects.filter(reply_key=key).first() if key else None


def _answered(raw: bytes, heading: Heading, recipients: tuple[str, ...]) -> list[tuple[str, Mail | None]]:
    """Of several mails to one reader in one game, only the newest: their orders must not be played twice."""
    keyed = sorted(((to, mail) for to in recipients if (mail := _addressed(to))), key=lambda each: each[1].id)
    newest = {(mail.game_id, mail.player_id, mail.address_id): (to, mail) for to, mail in keyed}
    return [*newest.values()] or [(min(recipients, key=is_postmaster, default=""), answered_mail(raw, heading))]


def _keep(digest: str, mail: Mail | None, fields: dict[str, Any]) -> Inbound | None:
    if not mail:
        if Inbound.objects.filter(digest=digest).exists():
            return None
        quotas.take_keyless(fields["sender"])
    return inbox.keep(digest, mail, **fields)


def _correction(raw: bytes, digest: str, mail: Mail | None) -> str:
    """Some programs keep the Message-ID of a mail that is edited and sent again. If so, what marks this version."""
    before, raw = inbox.beginning_of(digest, MAX_KEYLESS_BYTES), raw[:MAX_KEYLESS_BYTES]
    if not before or before == raw:
        return ""
    was, now = (read_mail(each, None, bytes(mail.text_digest) if mail else b"") for each in (before, raw))
    old, new = ([" ".join(paragraph.split()) for paragraph in each.typed.split("\n\n")] for each in (was, now))
    # A second copy may have come by another way, and have gained a server's footer or banner there.
    is_copy = old == new or (was.heading.date == now.heading.date and set(old) <= set(new))
    added = next((paragraph for paragraph in new if paragraph not in old), "")
    return "" if is_copy or not now.typed else f"{now.heading.date}\n{added}"


def _digest(raw: bytes, heading: Heading, mail: Mail | None) -> str:
    """The same for a second delivery, whose relays will have added other headers."""
    identity = heading.message_id.encode(errors="replace")
    if not identity:
        body = raw[: 4 * MAX_KEYLESS_BYTES].replace(b"\r\n", b"\n").partition(b"\n\n")[2][:MAX_KEYLESS_BYTES]
        identity = f"{heading.sender}\n{heading.date}\n{heading.subject}\n".encode(errors="replace") + body
    return hashlib.sha256(f"{mail and mail.reply_key}\n".encode() + identity).hexdigest()


def _text(header: str) -> str:
    return "".join(filter(str.isprintable, header))[:320]
