"""What the host wrote to their friends, in a mail that asks for a game."""

import re
from collections.abc import Callable

from games.orders import Reading
from games.orders import kinds as o

LONGEST = 500  # characters
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")


def covering_note(typed: str, read: Callable[[str], Reading], is_request: Callable[[str], object]) -> str:
    """Every sentence that is not addressed to us, on one line. A long note is cut at a word."""
    note = ""
    for sentence in filter(str.strip, _SENTENCE_END.split(typed[: 4 * LONGEST])):
        orders = read(sentence).orders
        said = [order.text for order in orders if isinstance(order, o.Talk) and order.channel == "say"]
        if is_request(sentence) or any(isinstance(order, o.NewGame | o.Invite | o.Join | o.Talk) for order in orders):
            sentence = " ".join(said)
        note = " ".join(f"{note} {sentence}".split())
        if len(note) > LONGEST:
            return f"{note[:LONGEST].rpartition(' ')[0] or note[: LONGEST - 1]}…"
    return note
