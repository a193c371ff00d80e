"""What goes into the parser, and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import msgspec

from games.orders.kinds import Order
from games.rules.cards import Edition
from games.rules.refusal import Refusal
from games.words import Reason


@dataclass(frozen=True)
class Vocabulary:
    """The names that mean something to one player in one game."""

    edition: Edition
    me: str | None = None  # their suspect
    players: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # each seat's people
    language: str = "en"  # which is read besides English


class Reading(msgspec.Struct, frozen=True, kw_only=True):
    orders: tuple[Order, ...] = ()
    skipped: tuple[str, ...] = ()  # sentences that were not understood; pleasantries and signatures are not listed
    problem: Refusal | None = None  # if set, nothing may be played, and `orders` is empty
    reason: Reason | None = None  # the same problem as a message, which the server words for its reader
    draft: tuple[Order, ...] = ()  # with a problem: what one more card would complete
    excluded: tuple[str, ...] = ()  # with a problem: "anything but the rope"
