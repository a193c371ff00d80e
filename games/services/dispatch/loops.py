"""Keep an unmarked auto-responder from starting a loop, and never fall silent on a person.

A machine repeats itself, or answers at once every time. Someone who keeps trying does neither.
"""

import re
from datetime import timedelta

from games.messages.dispatch import LastAnswer, MayBeAMachine
from games.models import Address, Inbound, Player
from games.services import notifications
from games.services.accounts import rate_limits
from games.services.dispatch.inbox import Reply
from games.services.gameplay.handlers import Seated
from games.services.gameplay.transaction import LockedGame
from games.services.notifications.fanout import Update
from games.wording import ref
from games.words import Reason

# Answers a day, in one game, to one person's mail that changed nothing:
SAME_WORDS = 10  # to the same words
AT_ONCE = 15  # to mail that came within QUICK of ours
ANY_WORDS = 100  # for a slow machine that never repeats itself
QUICK = timedelta(seconds=15)
RESENDS = 10  # a day, of the current mail, on the word of a From line or a dead key


def answers_left(address: Address, inbound: Inbound, reply: Reply, asks_anew: bool = False) -> int | None:
    """Take one answer to a reply that changed nothing. Returns how many more of its kind may go, or None if not it."""
    sent = inbound.mail.sent if inbound.mail else None
    words = re.sub(r"[\W\d_]+", "", reply.typed.casefold())  # a ticket's number or a date makes no new mail
    limits = {f"same words {words}": SAME_WORDS}
    if not asks_anew:  # the game may wait on a new question, so only sheer repetition holds one back
        limits["idle answer"] = ANY_WORDS
    if not asks_anew and sent and inbound.received - sent < QUICK:
        limits = {"at once": AT_ONCE} | limits
    whose = (address.person_id, inbound.game_id)
    if not all(rate_limits.take(what, whose, limit) for what, limit in limits.items()):
        return None
    return min(limit - rate_limits.used(what, whose) for what, limit in limits.items())


def limit_answer(sender: Seated, update: Update, inbound: Inbound, reply: Reply, asks_anew: bool) -> None:
    left, row = answers_left(sender.address, inbound, reply, asks_anew), sender.locked.row
    update.idle, update.wanted = True, left is not None
    if left == 0:
        update.remarks.insert(0, LastAnswer())
        if row.host != sender.address and rate_limits.take("machine", sender.player.id, 1):
            notifications.tell_host(row, MayBeAMachine(ref(sender.player)))


def send_current(locked: LockedGame, player: Player, why: Reason) -> None:
    """Anyone can forge the mail that leads here, so its limit is apart from that of the player's own answers."""
    assert player.address
    update = locked.update_for(player)
    update.make_answer()
    update.refusal, update.idle = why, True
    update.wanted = rate_limits.take("resend", player.address.person_id, RESENDS)
