"""What a mail asks for between two rounds."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.messages.notices import Purpose
from games.outbound.blocks import Block, Text
from games.outbound.recipient import Recipient


def invitation(to: Recipient) -> str:
    if to.view.between_rounds:
        return _("Send your orders for the next round: two turns, if you can.")
    waits = _("The round has stopped, as {seat:who} may accuse. You can send your next two turns now.")
    return to.say(waits, seat=to.view.table.turn.seat)


def closing(to: Recipient) -> Iterator[Block]:
    if to.deadline:
        text = _("The round plays when all orders are in, or on {when:deadline}, with a stand-in for anyone missing.")
        yield Text(to.words.fill(text, when=to.deadline), "small")
    if to.purpose == Purpose.OPENING:
        yield Text(
            _("I write once a round, and show cards for you. To choose which, reply PREFER and a card."), "small"
        )
