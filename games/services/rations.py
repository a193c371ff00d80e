"""Daily limits on what one person or address can make the server do."""

import hashlib
from datetime import timedelta

from django.utils import timezone

from games.models import Tally

DAY = timedelta(days=1)
IDLE_ANSWERS = 10  # a day, to one person's mail that changed nothing
PROMPTS = 3  # a day, to one recipient, of each of: address confirmations, sign-in links, nudges


def take(what: str, whose: object, limit: int, per: timedelta = DAY) -> int | None:
    """Use one. Returns how many are left, or None if there was none to use."""
    key = hashlib.sha256(f"{what}:{whose}".encode()).hexdigest()
    used = Tally.objects.filter(key=key, at__gt=timezone.now() - per).count()
    if used >= limit:
        return None
    Tally.objects.create(key=key)
    return limit - used - 1
