"""One mail, read from end to end."""

from contextlib import suppress
from dataclasses import dataclass

from games.inbound.reading import limits, sealed
from games.inbound.reading.body import body_text
from games.inbound.reading.bounces import Bounce, read_bounce
from games.inbound.reading.dictation import with_punctuation
from games.inbound.reading.heading import Heading, heading_of
from games.inbound.reading.keys import MAX_KEYS, keys_in_headers, keys_in_returned_mail, keys_in_text
from games.inbound.reading.limits import Unreadable
from games.inbound.reading.machines import is_machine, is_reaction
from games.inbound.reading.parts import Part, open_parts, read_part
from games.inbound.reading.quotes import MARKER_WORDS, typed_text
from games.inbound.reading.subjects import subject_orders
from games.messages.inbound import MailDamaged, MailEncrypted, MailTooBig, OnlyAnAttachment, OnlyAPhoto, UnreadableMail


@dataclass(frozen=True)
class Received:
    """`typed` is empty for machine mail, for a reaction, and whenever there is a `problem`."""

    heading: Heading
    typed: str = ""
    machine: bool = False
    bounce: Bounce | None = None
    reaction: bool = False
    keys: tuple[str, ...] = ()
    problem: UnreadableMail | None = None


def read_mail(raw: bytes, envelope_sender: str | None, sent: bytes = b"") -> Received:
    """`envelope_sender` is "" for the null return path, and None if it is not known.

    `sent` is the digest of the mail that this one answers.
    """
    mail = read_part(memoryview(raw))
    heading = heading_of(mail)
    machine = is_machine(mail, heading, envelope_sender)
    text, typed, reaction, problem = "", "", False, None
    try:
        if len(raw) > limits.MAX_MAIL_BYTES or mail.header(limits.CUT_SHORT):
            return Received(heading, machine=machine, keys=keys_in_headers(heading), problem=MailTooBig())
        open_parts(mail)
        text = body_text(mail)
        if not machine:
            typed = with_punctuation(typed_text(text, sent, heading.sender_name))
            reaction = is_reaction(mail, typed)
            if not reaction:
                _check_readable(mail, heading, text, typed)
    except Unreadable as refusal:
        typed, problem = "", refusal.reason
    bounce = None
    if machine:
        with suppress(Unreadable):
            bounce = read_bounce(mail, heading, text)
    keys = dict.fromkeys([*keys_in_headers(heading), *keys_in_text(text), *keys_in_returned_mail(mail)])
    return Received(heading, "" if reaction else typed, machine, bounce, reaction, tuple(keys)[:MAX_KEYS], problem)


def _check_readable(mail: Part, heading: Heading, text: str, typed: str) -> None:
    if not typed and ("-----BEGIN PGP MESSAGE" in text or any(map(_is_sealed, mail.walk()))):
        raise Unreadable(MailEncrypted())
    if mail.kind.startswith("multipart/") and not mail.children:
        raise Unreadable(MailDamaged())
    if typed or subject_orders(heading.subject):
        return
    # A quote brings our own picture of the board back with it.
    quotes_us = bool(MARKER_WORDS.search(text))
    extras = [part for part in mail.walk() if _is_extra(part) and not (quotes_us and part.header("content-id"))]
    if any(part.kind.startswith("image/") for part in extras):
        raise Unreadable(OnlyAPhoto())
    if extras:
        raise Unreadable(OnlyAnAttachment())


def _is_sealed(part: Part) -> bool:
    return part.kind == "multipart/encrypted" or (part.kind in sealed.KINDS and not part.children)


def _is_extra(part: Part) -> bool:
    if part.children or part.kind.startswith("multipart/") or part.kind.endswith("-signature"):
        return False
    return part.attached or not part.kind.startswith("text/")
