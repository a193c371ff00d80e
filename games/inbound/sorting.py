"""Which mail in a shared mailbox is the game's. The rest is somebody's own, and is never stored."""

import re
from functools import cache

from games.inbound.reading import Received, read_mail, subject_orders
from games.inbound.receive import answered_mail
from games.models import Address, Alias
from games.orders import Vocabulary, kinds, parse
from games.rules.editions import load_edition
from games.services.people import is_ours

_NAMES_THE_GAME = re.compile(r"\bclue(?:do)?\b", re.IGNORECASE)
_NEW_GAME = re.compile(r"^\W*(?:\w+ ){0,4}new\s+(?:\w+\s+){0,2}game\b", re.IGNORECASE | re.MULTILINE)


def is_for_the_game(raw: bytes) -> bool:
    """The beginning of a long mail is enough."""
    received = read_mail(raw, None)
    heading = received.heading
    if answered_mail(raw, heading):
        return True
    recipients = (*heading.delivered_to, *(address for _, address in (*heading.to, *heading.cc)))
    if received.machine or not any(map(is_ours, recipients)):
        return False
    return _asks_for_something(received)


def _asks_for_something(received: Received) -> bool:
    heading, vocabulary = received.heading, _vocabulary()
    known = any(model.objects.filter(email=heading.sender).exists() for model in (Address, Alias))
    if known and _NAMES_THE_GAME.search(heading.subject):
        return True
    for text in (received.typed, subject_orders(heading.subject)):
        reading = parse(text, vocabulary)
        if any(isinstance(order, kinds.NewGame) for order in reading.orders):
            return True
        if reading.problem and _NEW_GAME.search(text):  # they are owed the reason why not
            return True
        # "Yes" or "kitchen" may as well be about dinner, if it answers other mail or comes among other words.
        plain = not heading.references and not reading.skipped
        if known and plain and any(not isinstance(o, kinds.Confirm | kinds.No) for o in reading.orders + reading.draft):
            return True
    return False


@cache
def _vocabulary() -> Vocabulary:
    return Vocabulary(load_edition("classic"))
