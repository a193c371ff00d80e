"""Who a mail is from and to, and what it answers."""

import email.utils
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from email.errors import HeaderParseError
from email.header import decode_header
from email.utils import getaddresses, parsedate_to_datetime

from games.inbound.reading.decoding import decode
from games.inbound.reading.parts import Part, read_part

_DELIVERY_HEADERS = (
    "delivered-to",
    "x-original-to",
    "envelope-to",
    "x-envelope-to",
    "x-delivered-to",
    "original-recipient",
    "x-apparently-to",
    "x-rcpt-to",
    "x-forwarded-to",
)
# Newer Pythons drop a whole list for one odd name, unless asked not to. A mail's proof is its key, not its From.
_LENIENT = {"strict": False} if hasattr(email.utils, "supports_strict_parsing") else {}
_LONGEST_LIST = 16 * 1024
_LONGEST_LINE = 2000
_ENCODED_WORDS = re.compile(r"(?:=\?[^?\s]++\?[bBqQ]\?[^?]*+\?=(?:\s++(?==\?))?)++")
_MESSAGE_ID = re.compile(r"<[^<>\s]{1,900}+>")
_WHOLE_ADDRESS = re.compile(r"[^\s@<>]{1,64}@[^\s@<>]{1,255}")
ADDRESS = re.compile(r"(?<![\w.+=%'-])[\w.+=%'-]{1,64}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+){0,8}+")


@dataclass(frozen=True)
class Heading:
    """Addresses are in lower case. Message ids keep their angle brackets."""

    sender: str = ""
    sender_name: str = ""
    to: tuple[tuple[str, str], ...] = ()
    cc: tuple[tuple[str, str], ...] = ()
    delivered_to: tuple[str, ...] = ()
    subject: str = ""
    message_id: str = ""
    date: datetime | None = None
    references: tuple[str, ...] = ()


def read_headers(raw: bytes) -> Heading:
    return heading_of(read_part(memoryview(raw)))


def heading_of(mail: Part) -> Heading:
    written = _field(mail, "from")
    # An unquoted name can look like an address: the one in angle brackets is the sender's.
    name, sender = min(
        _people(written), key=lambda who: f"<{who[1]}>" not in written[:_LONGEST_LINE].lower(), default=("", "")
    )
    delivered = " ".join(_field(mail, header) for header in _DELIVERY_HEADERS)
    answered = _MESSAGE_ID.findall(_field(mail, "in-reply-to"))
    thread = _MESSAGE_ID.findall(_field(mail, "references"))
    return Heading(
        sender=sender,
        sender_name=name,
        to=_people(_field(mail, "to")),
        cc=_people(_field(mail, "cc")),
        delivered_to=tuple(dict.fromkeys(ADDRESS.findall(delivered.lower()))),
        subject=_words(_text(mail.header("subject"))),
        message_id=_message_id(_text(mail.header("message-id"))),
        date=_date(mail.header("date")),
        references=tuple(dict.fromkeys([*answered, *reversed(thread)])),
    )


def _text(value: str) -> str:
    return " ".join(decode(value.encode("latin-1")).split())


def _field(mail: Part, name: str) -> str:
    return _text(", ".join(mail.headers.get_all(name, ())))


def _words(value: str) -> str:
    return " ".join(_ENCODED_WORDS.sub(_decode_words, value[:_LONGEST_LINE]).split())


def _decode_words(words: re.Match[str]) -> str:
    try:
        chunks = decode_header(words[0])
    except (HeaderParseError, ValueError):
        return words[0]
    return "".join(chunk if isinstance(chunk, str) else decode(chunk, label) for chunk, label in chunks)


def _people(value: str) -> tuple[tuple[str, str], ...]:
    try:
        people = getaddresses([value[:_LONGEST_LIST].rstrip(",; ")], **_LENIENT)
    except RecursionError:  # comments within comments
        return ()
    return tuple((_words(name), address.lower()) for name, address in people if _WHOLE_ADDRESS.fullmatch(address))


def _message_id(value: str) -> str:
    found = _MESSAGE_ID.search(value) or _MESSAGE_ID.fullmatch(f"<{value}>")
    return found[0] if found else ""


def _date(value: str) -> datetime | None:
    try:
        date = parsedate_to_datetime(value[:_LONGEST_LINE])
        return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
    except (ValueError, OverflowError, IndexError, TypeError):
        return None
