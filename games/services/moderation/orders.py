"""The orders and confirmations that this package takes from a seated player."""

import re
from collections.abc import Mapping

from games.models import Player
from games.orders import kinds as o
from games.services.desk import Desk
from games.services.handling import Confirmation, Done, Handler
from games.services.moderation import disputes, evidence, remedies
from games.services.refused import Refused

RELEASE = re.compile(r"(please )?release( my| the)?( last| latest)?( e-?mail| mail)?( please)?\W*", re.IGNORECASE)
HOW_TO_RELEASE = 'To show them what you typed in your last mail, reply "dispute release".'


def dispute(desk: Desk, player: Player, order: o.Talk) -> Done:
    text = " ".join(order.text.split())
    if not text:
        raise Refused("empty", "Say what is wrong on the same line, after the word DISPUTE.")
    if RELEASE.fullmatch(text):
        return evidence.ask_to_release(desk, player)
    if case := disputes.current(player):
        done = disputes.add_words(desk, player, case, text)
    else:
        case, done = disputes.open_dispute(desk, player, text)
        done = Done(f"{done.text} {HOW_TO_RELEASE}")
    disputes.ask_to_share(desk, player, case)
    return done


HANDLERS: Mapping[str, Handler] = {"dispute": dispute}
CONFIRMATIONS: Mapping[str, Confirmation] = {
    "share": disputes.answer_share,
    "release": evidence.answer_release,
    "remedy": remedies.answer,
}
