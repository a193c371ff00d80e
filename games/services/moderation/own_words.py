"""People's own words, as they are kept for a case."""

import re

from games.mailmarks import KEY_LENGTH
from games.messages.moderation import NothingWritten, TooMuchWritten
from games.services.refused import Refused
from games.webhook_urls import without_webhooks

LONGEST = 2000  # characters
_KEY = re.compile(rf"(?a:[A-Za-z2-7]{{{KEY_LENGTH},}})")


def without_keys(text: str) -> str:
    """People paste their link, a reply address or a webhook into a complaint."""
    return _KEY.sub("[key removed]", without_webhooks(text, "[key removed]"))


def paragraphs(text: str) -> str:
    """A statement, with its line breaks."""
    lines = (" ".join(line.split()) for line in text.replace("\0", "").splitlines())
    words = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
    if not words:
        raise Refused(NothingWritten())
    if len(words) > LONGEST:
        raise Refused(TooMuchWritten(LONGEST, len(words)))
    return without_keys(words)


def one_paragraph(text: str) -> str:
    """A moderator's words, which mail quotes."""
    return paragraphs(" ".join(text.split()))
