"""Reply keys in addresses, headers and quoted mail."""

import re
from collections.abc import Iterator
from contextlib import suppress

from games.inbound.reading.heading import Heading
from games.inbound.reading.limits import MAX_TEXT_CHARS, Unreadable
from games.inbound.reading.parts import Part, open_parts, read_part
from games.inbound.reading.quotes import MARKER_WORDS, REFERENCE
from games.mailmarks import KEY_PATTERN

_IN_ADDRESS = re.compile(rf"\+({KEY_PATTERN})\"?@")
_AS_MESSAGE_ID = re.compile(rf"<({KEY_PATTERN})@")
_IN_TEXT = re.compile(rf"(?:[+<]|%2[Bb]|&lt;)({KEY_PATTERN})(?:@|%40)")
_RETURNED = ("message/rfc822", "message/global", "message/global-headers", "text/rfc822-headers")
MAX_KEYS = 20


def key_in_address(address: str) -> str | None:
    found = _IN_ADDRESS.search(address)
    return found[1].lower() if found else None


def keys_in_headers(heading: Heading) -> tuple[str, ...]:
    """The keys in In-Reply-To and References, newest first."""
    found = (_AS_MESSAGE_ID.match(message_id) for message_id in heading.references)
    return tuple(dict.fromkeys(match[1].lower() for match in found if match))[:MAX_KEYS]


def keys_in_text(text: str) -> Iterator[str]:
    # The newest mail is quoted first. Within one, ours is the last reference: an earlier one is somebody's talk.
    for quoted in MARKER_WORDS.split(text):
        yield from (key.lower() for key in reversed(REFERENCE.findall(quoted)))
    yield from (key.lower() for key in _IN_TEXT.findall(text))


def keys_in_returned_mail(mail: Part) -> Iterator[str]:
    """From the first attached mail, which is the one that a bounce returns."""
    attached = next((part for part in mail.walk() if part.kind in _RETURNED), None)
    if attached is None:
        return
    with suppress(Unreadable):
        returned = read_part(memoryview(attached.text()[:MAX_TEXT_CHARS].encode()))
        for name in ("reply-to", "message-id", "references"):
            yield from keys_in_text(returned.header(name))
        open_parts(returned)
        for part in returned.walk():
            if part.kind.startswith("text/"):
                yield from keys_in_text(part.text())
