"""The orders and confirmations that this package takes from a seated player."""

import re
from collections.abc import Mapping

from games.models import Player
from games.orders import kinds as o
from games.services.gameplay.handlers import Confirmation, Done, Handler
from games.services.gameplay.transaction import LockedGame
from games.services.moderation import disputes, evidence
from games.services.moderation.remedies import decisions
from games.services.refused import Refused

RELEASE = re.compile(r"(please )?release( my| the)?( last| latest)?( e-?mail| mail)?( please)?\W*", re.IGNORECASE)
HOW_TO_RELEASE = 'To show them what you typed in your last mail, reply "dispute release".'


def dispute(locked: LockedGame, player: Player, order: o.Talk) -> Done:
    text = " ".join(order.text.split())
    if not text:
        raise Refused("empty", "Say what is wrong on the same line, after the word DISPUTE.")
    if RELEASE.fullmatch(text):
        return evidence.ask_to_release(locked, player)
    if case := disputes.current(player):
        done = disputes.add_words(locked, player, case, text)
    else:
        case, done = disputes.open_dispute(locked, player, text)
        done = Done(f"{done.says[0]} {HOW_TO_RELEASE}")
    disputes.ask_to_share(locked, player, case)
    return done


HANDLERS: Mapping[str, Handler] = {"dispute": dispute}
CONFIRMATIONS: Mapping[str, Confirmation] = {
    "share": disputes.answer_share,
    "release": evidence.answer_release,
    "remedy": decisions.answer,
}
