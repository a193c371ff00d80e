"""The mail that a lobby sends."""

from collections.abc import Iterator

from django.urls import reverse

from games.messages.lobby import WhatItIs
from games.messages.notices import Link, Notice, Purpose
from games.words import N_, Message, Words, gettext, to_type

Replies = Iterator[tuple[str, str]]


class LobbySubject(Message):
    """Of a report or a last word."""

    about: str
    who: str = ""

    def template(self, words: Words) -> str:
        return gettext(SUBJECTS[self.about])


SUBJECTS = {
    "open": N_("your game is open"),
    "rematch": N_("your rematch is open"),
    "in": N_("you are in"),
    "not_in": N_("you are not in yet"),
    "asked": N_("will you play?"),
    "refused": N_("that did not work"),
    "answer_here": N_("please answer here"),
    "joined": N_("{who:person} has joined"),
    "answered": N_("everyone has answered"),
    "partners": N_("your partners have changed"),
    "left_out": N_("someone was left out"),
    "bounced": N_("an invitation bounced"),
    "waiting": N_("your game is still waiting"),
    "withdrawn": N_("your seat is withdrawn"),
    "out": N_("you are out"),
    "begun": N_("the game has begun"),
    "off": N_("the game is off"),
}


class HostChoices(Message):
    can_start: bool

    def replies(self, words: Words) -> Replies:
        if self.can_start:
            yield gettext("To begin with those who are in"), to_type("start")
        yield gettext("To begin with bots in the empty seats"), to_type("start with bots")
        yield gettext("To invite someone"), to_type("invite Zoe <zoe@example.com>")
        yield gettext("To call it off"), to_type("cancel")


class GuestChoices(Message):
    joined: bool
    free: str  # a suspect to give as an example
    partner: str  # a guest to give as an example
    partner_plays: str

    def replies(self, words: Words) -> Replies:
        if not self.joined:
            yield gettext("To take a seat"), to_type("join")
        if self.free:
            yield gettext("To choose your suspect"), to_type("join as {seat:short}", words.edition, seat=self.free)
        if self.partner:
            what = words.fill(gettext("To share a seat with {who:person}"), who=self.partner)
            yield what, to_type("join with {seat:short}", words.edition, seat=self.partner_plays)
        yield gettext("To drop out") if self.joined else gettext("To decline"), to_type("no")


class LobbyQuestion(Notice):
    key: str  # of the reader's own page

    def links(self, words: Words) -> Iterator[Link]:
        yield Link(gettext("Answer on the web"), reverse("lobby", args=[self.key]))


class ConfirmGame(LobbyQuestion):
    friends: tuple[Message, ...]
    details: tuple[Message, ...]
    purpose = Purpose.CONFIRM_GAME
    subject = N_("please confirm your new game")

    def paragraphs(self, words: Words) -> Iterator[str]:
        yield gettext(
            "A new game of Clue was asked for in your name. If that was not you, do nothing: "
            "nobody else has been mailed."
        )
        if self.friends:
            yield words.fill(gettext("Once you agree, I will invite {friends}."), friends=self.friends)
        else:
            yield gettext("You have named nobody to invite yet.")
        yield from map(words, self.details)

    def replies(self, words: Words) -> Replies:
        yield gettext("To open the game"), to_type("confirm")
        yield gettext("To drop it"), to_type("no")


class Invitation(LobbyQuestion):
    host: str
    sender: Message  # the host, with their address
    rematch: bool
    kept: str  # a suspect
    details: tuple[Message, ...]
    days: int
    choices: GuestChoices
    note: str = ""  # the host's own words
    club: str = ""  # for one of its members
    score: Message | None = None
    purpose = Purpose.INVITATION

    def title(self, words: Words) -> str:
        if self.rematch:
            return words.fill(gettext("{host:person} invites you to a rematch"), host=self.host)
        return words.fill(gettext("{host:person} invites you to play"), host=self.host)

    def paragraphs(self, words: Words) -> Iterator[str]:
        if self.rematch:
            opening = gettext("{host} invites you to a rematch.")
        elif self.club:
            opening = gettext("{host} invites you to the next game of {club:club}.")
        else:
            opening = gettext("{host} invites you to a game of Clue, played by email. {what_it_is}")
        said = words.fill(opening, host=self.sender, club=self.club, what_it_is=WhatItIs())
        yield f"{said} {words(self.score)}" if self.score else said
        if self.kept:
            yield words.fill(gettext("The seat of {suspect:name} is kept for you."), suspect=self.kept)
        yield from map(words, self.details)
        yield gettext(
            "This invitation is good until the game begins, for {days} days at most. "
            "If you do nothing, you will hear no more of it."
        ).format(days=self.days)

    def quotes(self, words: Words) -> Iterator[tuple[str, str]]:
        if self.note:
            yield words.format_field(self.host, "person"), self.note

    def replies(self, words: Words) -> Replies:
        yield from self.choices.replies(words)
        if self.club:
            yield gettext("To decline this game and all later ones"), to_type("leave the club")


class ConfirmSeat(LobbyQuestion):
    host: str
    what_it_is: Message
    purpose = Purpose.CONFIRM_JOIN
    subject = N_("please confirm your seat")
    text = N_(
        "This address was given for a seat in a game of Clue that {host:person} hosts. {what_it_is}\n\n"
        "If that was not you, do nothing: you get no seat without confirming."
    )

    def replies(self, words: Words) -> Replies:
        yield gettext("To take your seat"), to_type("confirm")
        yield gettext("To decline"), to_type("no")


class LobbyWord(Notice):
    """News that leaves its reader nothing to do."""

    headline: Message
    remarks: tuple[Message, ...]
    purpose = Purpose.LOBBY

    def title(self, words: Words) -> str:
        return words(self.headline)

    def paragraphs(self, words: Words) -> Iterator[str]:
        return map(words, self.remarks)


class LobbyReport(LobbyWord):
    """How the lobby stands, and what its reader can do next."""

    choices: Message
    key: str
    share_key: str = ""  # for the host alone

    def replies(self, words: Words) -> Replies:
        assert isinstance(self.choices, HostChoices | GuestChoices)
        return self.choices.replies(words)

    def links(self, words: Words) -> Iterator[Link]:
        label = gettext("Your page, which you should keep to yourself") if self.share_key else gettext("Your page")
        yield Link(label, reverse("lobby", args=[self.key]))
        if self.share_key:
            yield Link(gettext("A link to share with friends"), reverse("join", args=[self.share_key]))


class NoGameOpened(Notice):
    why: Message
    purpose = Purpose.NO_GAME
    subject = N_("I could not open your game")
    text = N_(
        "{why}\n\n"
        "No game was opened, and nobody else has been mailed. When you try again, put your friends in Cc again."
    )
