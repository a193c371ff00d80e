"""Names and addresses as people give them."""

import hashlib
import unicodedata
from typing import Literal

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction
from django.db.models import Q

from games.messages.accounts import LineEmpty, LineTooLong, NotAnAddress, OurOwnAddress
from games.models import Address, Person
from games.models.moderation import BannedMailbox
from games.models.people import NAME_LENGTH
from games.services.refused import Refused

ERASED = "Someone"  # the name that an erased player is left with
JOINERS = "\u200c\u200d"  # some scripts and emoji need them


def one_line(text: str, what: Literal["name", "title"], limit: int) -> str:
    """Text for a name or a title: no line breaks, and no invisible characters that reorder a header."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    line = "".join(c for c in spaced if c.isprintable() or c in JOINERS).strip()
    if not line:
        raise Refused(LineEmpty(what))
    if len(line) > limit:
        raise Refused(LineTooLong(what, limit, len(line)))
    return line


def clean_name(name: str) -> str:
    return one_line(name, "name", NAME_LENGTH)


def name_from(email: str) -> str:
    return email.partition("@")[0].partition("+")[0].replace(".", " ").title()[:NAME_LENGTH] or "Detective"


def mailbox_of(email: str) -> str:
    """The same for all the spellings that are known to reach one inbox."""
    local, _, domain = email.partition("@")
    local = local.partition("+")[0]
    return f"{local.replace('.', '')}@gmail.com" if domain in ("gmail.com", "googlemail.com") else f"{local}@{domain}"


def mailbox_digest(email: str) -> str:
    return hashlib.sha256(mailbox_of(email).encode()).hexdigest()


def spellings_of(email: str) -> list[Address]:
    """Every address that we know for that inbox."""
    mailbox = mailbox_of(email)
    local, _, domain = mailbox.partition("@")
    alike = Q(email__endswith="mail.com") if domain == "gmail.com" else Q(email__startswith=local)
    found = Address.objects.filter(alike).select_related("person").order_by("id")
    return [address for address in found.iterator() if mailbox_of(address.email) == mailbox]


def is_ours(email: str) -> bool:
    return mailbox_of(email.lower()) == mailbox_of(settings.CLUE_ADDRESS)


def clean_email(email: str) -> str:
    email = email.strip().lower()
    try:
        validate_email(email)
        if len(email) > 254 or '"' in email:
            raise ValidationError("unusable")
    except ValidationError:
        raise Refused(NotAnAddress(email[:80])) from None
    if is_ours(email):
        raise Refused(OurOwnAddress(email))
    return email


def address_for(email: str, name: str = "") -> Address:
    """The address, and a person behind it if it is new to us."""
    email = clean_email(email)
    known = Address.objects.select_related("person").filter(email=email)
    if address := known.first():
        return address
    try:
        with transaction.atomic():
            banned = BannedMailbox.objects.filter(digest=mailbox_digest(email)).exists()
            person = Person.objects.create(name=clean_name(name or name_from(email)), banned=banned)
            return Address.objects.create(email=email, person=person)
    except IntegrityError:  # another game has just met them
        return known.get()
