"""One person at several tables."""

import re

from games.models import Game, Mail
from tests.helpers import person, start_party, text_of


def game(title, *options, order=("Ann", "Ben", "Cat", "Dev")):
    party = start_party(*options, entrants=[*map(person, order)])
    Game.objects.filter(id=party.id).update(title=title)
    return party


def mail_of(party, inbox):
    """That game's latest mail in the inbox."""
    ids = set(Mail.objects.filter(game=party.id).values_list("message_id", flat=True))
    return [mail for mail in inbox.mails if mail["Message-ID"] in ids][-1]


def addresses_in(mail):
    return re.findall(r"clue\+\w+@game\.example", text_of(mail))


def kinds_since(inbox, had):
    return [Mail.objects.get(message_id=mail["Message-ID"]).kind for mail in inbox.mails[had:]]


def write(inbox, typed, to="clue@game.example"):
    """A fresh mail. Returns the kinds of mail that it brought to that inbox."""
    had = len(inbox.mails)
    inbox.send(inbox.compose(typed, to))
    return kinds_since(inbox, had)


def reply(inbox, typed, to=None):
    had = len(inbox.mails)
    inbox.reply(typed, to)
    return kinds_since(inbox, had)
