"""The orders and confirmations that this package takes from a seated player."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.messages.moderation import AskAboutRemedy, AskToRelease, AskToShare
from games.services.gameplay.handlers import Done, Origin, Result, Seated, handler
from games.services.moderation import disputes, evidence
from games.services.moderation.remedies import decisions
from games.services.refused import Refused

RELEASE = re.compile(r"(please )?release( my| the)?( last| latest)?( e-?mail| mail)?( please)?\W*", re.IGNORECASE)
HOW_TO_RELEASE = 'To show them what you typed in your last mail, reply "dispute release".'


@dataclass(frozen=True)
class Complaint:
    """What follows the word DISPUTE."""

    text: str


@handler()
def complain(sender: Seated, order: Complaint) -> Result:
    locked, player = sender.locked, sender.player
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


@handler()
def answer_share(sender: Seated, prompt: AskToShare, yes: bool) -> Result:
    return disputes.answer_share(sender.locked, sender.player, prompt, yes)


@handler()
def answer_release(sender: Seated, prompt: AskToRelease, yes: bool) -> Result:
    return evidence.answer_release(sender.locked, sender.player, prompt, yes)


@handler()
def answer_remedy(sender: Seated, prompt: AskAboutRemedy, yes: bool) -> Result:
    return decisions.answer(sender.locked, sender.player, prompt, yes)


# TRANSITION: all below goes with the old dispatcher.
def _old(run: Any) -> Any:
    def call(locked: Any, player: Any, what: Any, *yes: bool) -> Any:
        sender = Seated(player.address, Origin("web"), locked, player)
        return run(sender, what.prompt if yes else Complaint(what.text), *yes)

    return call


HANDLERS: Mapping[str, Any] = {"dispute": _old(complain)}
CONFIRMATIONS: Mapping[str, Any] = {
    "share": _old(answer_share),
    "release": _old(answer_release),
    "remedy": _old(answer_remedy),
}
