"""What a notification holds: facts about play, or a notice."""

from collections.abc import Iterable
from enum import StrEnum
from typing import ClassVar, Literal, NamedTuple

import msgspec

from games.words import Message, Words, gettext

Extra = Literal["status", "history", "help", "tips", "notebook", "board"]


class Purpose(StrEnum):
    """Why somebody is notified. Mail rows store it as their kind."""

    OPENING = "opening"
    TURN = "turn"
    OWED = "owed"
    SHOWN = "shown"
    ANSWER = "answer"
    NEWS = "news"
    REMINDER = "reminder"
    ENDING = "ending"
    TALK = "talk"

    CONFIRM_GAME = "confirm_game"
    CONFIRM_JOIN = "confirm_join"
    INVITATION = "invitation"
    LOBBY = "lobby"
    NO_GAME = "no_game"
    SEAT_OFFER = "seat_offer"
    CONFIRM_ADDRESS = "confirm_address"
    ADDRESS_BOUNCED = "address_bounced"
    NEW_LINK = "new_link"
    FAREWELL = "farewell"
    TO_HOST = "to_host"
    CLUB = "club"
    CLUB_INVITATION = "club_invitation"
    ALIAS = "alias"
    LANGUAGE = "language"
    APOLOGY = "apology"
    SIGN_IN = "sign_in"
    OVERVIEW = "overview"
    REMINDERS = "reminders"  # of several games
    CONFIRM_ERASE = "confirm_erase"
    TO_MODERATOR = "to_moderator"
    QUESTION = "question"
    RULING = "ruling"
    BAN = "ban"

    @property
    def is_play(self) -> bool:
        """If so, it holds `PlayFacts`; otherwise a `Notice`."""
        p = Purpose
        return self in (p.OPENING, p.TURN, p.OWED, p.SHOWN, p.ANSWER, p.NEWS, p.REMINDER, p.ENDING, p.TALK)

    @property
    def is_before_the_deal(self) -> bool:
        return self in (Purpose.CONFIRM_GAME, Purpose.CONFIRM_JOIN, Purpose.INVITATION, Purpose.LOBBY)

    @property
    def is_about_all_games(self) -> bool:
        return self in (Purpose.OVERVIEW, Purpose.REMINDERS)

    @property
    def is_of_a_club(self) -> bool:
        return self in (Purpose.CLUB, Purpose.CLUB_INVITATION)

    @property
    def offers_a_seat(self) -> bool:
        return self in (Purpose.SEAT_OFFER, Purpose.CONFIRM_ADDRESS)

    @property
    def tests_an_inbox(self) -> bool:
        """Its key is then the proof, whichever address a yes or a no comes back from."""
        p = Purpose
        return self in (p.CONFIRM_GAME, p.CONFIRM_JOIN, p.CONFIRM_ADDRESS, p.CONFIRM_ERASE, p.ALIAS)


class PlayFacts(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """For a player, about their game. The rest comes from the seat's view. Rows outlive upgrades: only add fields."""

    since_event: int = 0  # the news begins after this one
    since_message: int = 0
    until_message: int = 0
    understood: tuple[Message, ...] = ()  # the reader's orders, read back
    refusal: Message | None = None  # why they were not played
    remarks: tuple[Message, ...] = ()  # for this reader, most pressing first
    skipped: tuple[str, ...] = ()  # the reader's own sentences that were passed over
    question: Message | None = None  # what we ask beyond the turn's step
    plan: Message | None = None
    extras: tuple[Extra, ...] = ()
    paused: bool = False  # if so, it asks for nothing
    clocks: tuple[int, ...] = ()  # the decisions that it asks for; their clocks start when it is handed over


class Link(NamedTuple):
    label: str
    path: str  # left out if the site has no links


class Notice(Message):
    """Anything that is not about play: an invitation, a confirmation, a word to the host, a ruling.

    Its `text` has a blank line between paragraphs. The methods give words, and only a channel calls them.
    """

    purpose: ClassVar[Purpose]
    subject: ClassVar[str]  # without our prefix and the game's title

    def written_in(self) -> str | None:
        """A language other than its recipient's."""
        return None

    def title(self, words: Words) -> str:
        return words.fill(gettext(self.subject), **vars(self))

    def paragraphs(self, words: Words) -> Iterable[str]:
        return words(self).split("\n\n")

    def quotes(self, words: Words) -> Iterable[tuple[str, str]]:
        """Who said it, and their own words."""
        return ()

    def replies(self, words: Words) -> Iterable[tuple[str, str]]:
        """What it does, and the orders to send: ("To take a seat", "join")."""
        return ()

    def links(self, words: Words) -> Iterable[Link]:
        return ()


class _Link(msgspec.Struct, frozen=True):
    label: str
    path: str


class StoredNotice(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How release 1.0.0 stored a notice."""

    subject: str
    paragraphs: tuple[str, ...]
    quotes: tuple[tuple[str, str], ...] = ()
    replies: tuple[tuple[str, str], ...] = ()
    links: tuple[_Link, ...] = ()


class VerbatimNotice(Notice):
    stored: StoredNotice

    def title(self, words: Words) -> str:
        return self.stored.subject

    def paragraphs(self, words: Words) -> Iterable[str]:
        return self.stored.paragraphs

    def quotes(self, words: Words) -> Iterable[tuple[str, str]]:
        return self.stored.quotes

    def replies(self, words: Words) -> Iterable[tuple[str, str]]:
        return self.stored.replies

    def links(self, words: Words) -> Iterable[Link]:
        return [Link(link.label, link.path) for link in self.stored.links]
