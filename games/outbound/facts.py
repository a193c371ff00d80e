"""What a Mail row holds. Rows wait in the outbox across upgrades, so fields are only ever added."""

from typing import Literal

import msgspec

Extra = Literal["status", "history", "help", "tips"]
PLAY_KINDS = ("opening", "turn", "owed", "shown", "answer", "news", "reminder", "ending")


class PlayFacts(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A mail to a player about their game. The rest comes from the seat's view as of the mail's event."""

    since_event: int = 0  # the news begins after this one
    since_message: int = 0
    until_message: int = 0
    understood: tuple[str, ...] = ()  # the reader's orders, read back: "go to the Hall, then suggest..."
    refusal: str | None = None  # why they were not played
    remarks: tuple[str, ...] = ()  # sentences for this reader, most pressing first
    skipped: tuple[str, ...] = ()  # the reader's own sentences that were passed over
    question: str | None = None  # what we ask beyond the turn's step
    plan: str | None = None
    extras: tuple[Extra, ...] = ()
    clocks: tuple[int, ...] = ()  # the decisions that it asks for; their clocks start when it is handed over


class Link(msgspec.Struct, frozen=True):
    label: str
    path: str  # left out of the mail if the site has no links


class Notice(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Any other mail: an invitation, a confirmation, a word to the host, a ruling."""

    subject: str  # without our prefix and the game's title
    paragraphs: tuple[str, ...]
    quotes: tuple[tuple[str, str], ...] = ()  # who said it, and their own words
    replies: tuple[tuple[str, str], ...] = ()  # what it does, and the orders to send: ("To take a seat", "join")
    links: tuple[Link, ...] = ()
