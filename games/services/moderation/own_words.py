"""People's own words, as they are kept for a case."""

import re

from games.mailmarks import KEY_LENGTH
from games.services.refused import Refused

LONGEST = 2000  # characters
_KEY = re.compile(rf"(?a:[A-Za-z2-7]{{{KEY_LENGTH},}})")


def without_keys(text: str) -> str:
    """People paste their link or reply address into a complaint."""
    return _KEY.sub("[key removed]", text)


def clean(text: str, what: str) -> str:
    words = " ".join(text.replace("\0", "").split())
    if not words:
        raise Refused("empty", f"The {what} is empty.")
    if len(words) > LONGEST:
        raise Refused("too_long", f"A {what} can have {LONGEST} characters, and this one has {len(words)}.")
    return without_keys(words)
