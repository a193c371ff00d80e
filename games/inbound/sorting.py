"""Which mail in a shared mailbox is the game's. The rest is somebody's own, and is never stored."""

import re

from games.guess.detecting import plainly_in
from games.inbound.game_requests import read_request
from games.inbound.keyless import MOST_REFERENCES
from games.inbound.reading import Heading, Received, read_mail, subject_orders
from games.inbound.receive import answered_mail
from games.models import Address, Alias
from games.models.lobby import Lobby
from games.orders import Vocabulary, kinds, parse
from games.rules.editions import load_edition
from games.services.accounts.people import is_ours
from games.services.lobby.requests import thread_of
from games.words.folders import ENGLISH

_NAMES_THE_GAME = re.compile(r"\bclue(?:do)?\b", re.IGNORECASE)


def is_for_the_game(raw: bytes) -> bool:
    """The beginning of a long mail is enough."""
    received = read_mail(raw, None)
    heading = received.heading
    if answered_mail(raw, heading):
        return True
    if received.machine or not is_addressed_to_us(heading):
        return False
    threads = [thread_of(message_id) for message_id in heading.references[:MOST_REFERENCES]]
    if read_request(received) or Lobby.objects.filter(thread__in=threads).exists():
        return True
    known = any(model.objects.filter(email=heading.sender).exists() for model in (Address, Alias))
    return known and (bool(_NAMES_THE_GAME.search(heading.subject)) or _is_plain_orders(received))


def is_addressed_to_us(heading: Heading) -> bool:
    return any(map(is_ours, (*heading.delivered_to, *(address for _, address in (*heading.to, *heading.cc)))))


def _is_plain_orders(received: Received) -> bool:
    """A "yes" or a "kitchen" may as well be about dinner, if it answers other mail or comes among other words."""
    text = received.typed or subject_orders(received.heading.subject)
    reading = parse(text, Vocabulary(load_edition("classic"), language=plainly_in(text) or ENGLISH))
    orders = (order for order in reading.orders + reading.draft if not isinstance(order, kinds.Confirm | kinds.No))
    return not received.heading.references and not reading.skipped and next(orders, None) is not None
