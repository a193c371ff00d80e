"""Moderators for tests, and the steps that they take."""

import re
from html import unescape

import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from games.models.moderation import Audit, Dispute
from games.services.moderation.moderators import GROUP, LOOK, permissions
from games.services.moderation.remedies import decisions
from games.services.refused import Refused
from games.wording import words_for
from tests.helpers import work

PASSWORD = "candlestick in the rain"


def moderator(name="Mo", email=None, may_look=False):
    """Give a player's name for one who sits at the table."""
    email = f"{name.lower()}@example.com" if email is None else email
    user = User.objects.create_user(name.lower(), email, PASSWORD, first_name=name, is_staff=True)
    user.groups.add(Group.objects.get(name=GROUP))
    user.user_permissions.set(permissions(LOOK) if may_look else ())
    return user


def superuser(name="Root", email=None):
    return User.objects.create_superuser(
        name.lower(), f"{name.lower()}@example.com" if email is None else email, PASSWORD
    )


def signed_in(user):
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def words_on(response):
    """A page's text on one line, without the board, which names every room and piece."""
    page = re.sub(
        r"<svg.*?</svg>|<details><summary>The board in words.*?</details>", "", response.content.decode(), flags=re.S
    )
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", page)).split())


def decide(user, party, remedy, reason="It is only fair."):
    done = decisions.decide(user, party.row, remedy, reason)
    work()
    return done


def refused_as(kind):
    return pytest.raises(Refused, check=lambda refused: isinstance(refused.reason, kind))


def audited(entry=None):
    entry = entry or Audit.objects.last()
    return words_for(entry.game)(entry.says)


def complain(detective, words="something is wrong"):
    detective.reply(f"dispute {words}")
    return Dispute.objects.latest("id")


def case_url(dispute):
    return f"/admin/games/dispute/{dispute.id}/change/"
