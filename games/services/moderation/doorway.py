"""A way into the admin with no password, for whoever runs the server on their own machine with the post office."""

import hashlib
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Tally
from games.models.keys import new_key

OPEN_FOR = timedelta(minutes=30)
OWNER, GUEST = "this-computer", "demo-moderator"  # a superuser for `serve`, and a moderator for the sample dispute


def path_for(username: str) -> str:
    key = new_key()
    Tally.objects.create(key=_digest(username, key))
    return f"/admin/doorway/{key}/"


def whose(key: str) -> str | None:
    """The user that the key would sign in."""
    return next((username for username in (OWNER, GUEST) if _unused(username, key).exists()), None)


def use(key: str) -> str | None:
    """Of two requests with one key, only one gets the username."""
    username = whose(key)
    return username if username and _unused(username, key).delete()[0] else None


def _unused(username: str, key: str) -> QuerySet[Tally]:
    return Tally.objects.filter(key=_digest(username, key), at__gt=timezone.now() - OPEN_FOR)


def _digest(username: str, key: str) -> str:
    return hashlib.sha256(f"doorway:{username}:{key}".encode()).hexdigest()
