"""A way into the admin with no password, for whoever runs the server on their own machine with the post office."""

import hashlib
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from games.models import LocalLogin
from games.models.keys import new_key
from games.services.moderation.moderators import OWNER, POWERS, permissions

OPEN_FOR = timedelta(minutes=30)
EMAIL = "moderator@localhost"
BACKEND = "django.contrib.auth.backends.ModelBackend"


def new_login() -> str:
    key = new_key()
    LocalLogin.objects.create(key=_digest(key))
    return key


def is_open(key: str) -> bool:
    return _unused(key).exists()


def use(key: str) -> User | None:
    """Of two requests with one key, only one gets the user."""
    return local_user(OWNER) if _unused(key).delete()[0] else None


def local_user(username: str) -> User:
    """The owner is a superuser, who can add real moderators; the guest is a moderator and no more."""
    fields = {"email": EMAIL, "is_staff": True, "is_superuser": username == OWNER, "password": make_password(None)}
    user, _ = User.objects.get_or_create(username=username, defaults=fields)
    user.user_permissions.set(permissions(*POWERS))
    return user


def _unused(key: str) -> QuerySet[LocalLogin]:
    return LocalLogin.objects.filter(key=_digest(key), at__gt=timezone.now() - OPEN_FOR)


def _digest(key: str) -> str:
    return hashlib.sha256(f"doorway:{key}".encode()).hexdigest()
