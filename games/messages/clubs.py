"""What a club says, and its mail. Clubs and members are named by ref."""

from collections.abc import Iterator
from dataclasses import replace

from django.urls import reverse

from games.messages.notices import Link, Notice, Purpose
from games.rules.editions import load_edition
from games.words import N_, O_, Message, Reason, Words, gettext, ngettext, to_type

Replies = Iterator[tuple[str, str]]


class ClubNotice(Notice):
    """A reply to it is about that member's club."""

    member: int
    club: str
    key: str  # of the reader's own page; empty once they are out
    says: tuple[Message, ...]
    language: str
    purpose = Purpose.CLUB

    def written_in(self) -> str:
        return self.language

    def paragraphs(self, words: Words) -> Iterator[str]:
        words = replace(words, _edition=load_edition("classic"))  # for orders that are read back
        return (paragraph for said in self.says for paragraph in words(said).split("\n"))

    def links(self, words: Words) -> Iterator[Link]:
        if self.key:
            yield Link(gettext("The club's page, for you alone"), reverse("club", args=[self.key]))


class ClubInvitation(ClubNotice):
    host: str = ""
    purpose = Purpose.CLUB_INVITATION
    subject = N_("{host:person} invites you to join {club:club}")

    def replies(self, words: Words) -> Replies:
        yield gettext("To become a member"), to_type("join")
        yield gettext("To decline"), to_type("no")


class ClubMail(ClubNotice):
    about: str = "answer"
    offers: tuple[str, ...] = ()

    def title(self, words: Words) -> str:
        return words.fill(gettext(SUBJECTS[self.about]), club=self.club)

    def replies(self, words: Words) -> Replies:
        return ((gettext(OFFERS[orders]), to_type(orders)) for orders in self.offers)


SUBJECTS = {
    "answer": N_("about {club:club}"),
    "founded": N_("{club:club} is founded"),
    "welcome": N_("welcome to {club:club}"),
    "standings": N_("the standings of {club:club}"),
    "question": N_("please confirm, for {club:club}"),
    "host": N_("you now host {club:club}"),
    "no_game": N_("no next game for {club:club}"),
    "out": N_("you are out of the club"),
}
OFFERS = {
    O_("yes"): N_("To go ahead"),
    O_("join"): N_("To become a member"),
    O_("new game"): N_("To invite the whole club to a game"),
    O_("standings"): N_("To see how everyone has done"),
    O_("play every game"): N_("To be dealt in whenever the club starts its next game by itself"),
    O_("ask me each time"): N_("To stop being dealt in without being asked"),
    O_("invite Zoe <zoe@example.com>"): N_("To invite a new member"),
    O_("leave the club"): N_("To leave"),
}


class InvitedToClub(Message):
    host: Message
    club: str
    text = N_("{host} invites you to join {club:club}, a club that plays Clue by email.")


class WhatAClubIs(Message):
    days: int
    text = N_(
        "Members are invited to each of its games, and they alone see how each other has done. You can leave at any "
        "time. This invitation is good for {days} days, and if you do nothing you will hear no more of it."
    )


class ClubMembers(Message):
    members: tuple[str, ...]
    text = N_("Members: {members:person}.")


class ClubFounded(Message):
    club: str
    text = N_("This table is now {club:club}, with you as its host. Its rules are kept for the club's games.")


class ClubDetailsMailed(Message):
    """By mail, that one is answer enough."""

    news: Message
    text = N_("{news} The details are in a mail of their own.")


class ClubRenamed(Message):
    club: str
    text = N_("The club is called {club:club}.")


class ClubRulesChanged(Message):
    text = N_("The club's house rules are replaced, from its next game on.")


class MembersInvited(Message):
    who: tuple[str, ...]
    text = N_("I have invited {who:person} to join the club.")


class JoinedClub(Message):
    club: str
    text = N_("You are a member of {club:club}, and will be invited to its games.")


class LeftClub(Message):
    club: str  # empty if nobody is left

    def template(self, words: Words) -> str:
        if self.club:
            return gettext("You have left {club:club}. Any game that you are in goes on.")
        return gettext("You were its last member, so the club is closed. Any game that you are in goes on.")


class DeclinedClub(Message):
    text = N_("You have not joined the club, and will hear no more of it.")


class MemberRemoved(Message):
    who: str
    text = N_("{who:person} is out of the club.")


class RemovedFromClub(Message):
    club: str
    text = N_("Its host has taken you out of {club:club}. Any game that you are in goes on.")


class NowHostOfClub(Message):
    club: str
    text = N_("The host of {club:club} has left. You have been a member the longest, so you are its host now.")


class ClubClosedByModerator(Message):
    name: str
    reason: str
    text = N_('A moderator has closed the club {name}. Its games go on. The reason given: "{reason}"')


class ClubRenamedByModerator(Message):
    club: str
    reason: str
    text = N_('A moderator has renamed your club to {club:club}. The reason given: "{reason}"')


class PlaysEveryGame(Message):
    club: str
    on: bool
    automatic: bool = True

    def template(self, words: Words) -> str:
        if not self.on:
            return gettext("You will play in {club:club} only when you say yes to an invitation.")
        if not self.automatic:
            return gettext("You will be dealt in, once the host of {club:club} turns its automatic games on.")
        return gettext(
            "An hour after its games have ended, {club:club} starts the next, if two members or more play every "
            "game. You will be dealt in, unless you are on holiday."
        )


class AutomaticGamesSet(Message):
    club: str
    on: bool

    def template(self, words: Words) -> str:
        if self.on:
            return gettext("When its games have ended, {club:club} starts the next for those who play every game.")
        return gettext("From now on, {club:club} starts no game by itself.")


class NoLongerDealtIn(Message):
    club: str
    text = N_("You were missed in your last game, so {club:club} has stopped dealing you in without asking.")


class TooFewForNextGame(Message):
    text = N_("Fewer than two of the members who play every game can play now, so I have not started the next one.")


class NextGameFailed(Message):
    why: Message
    text = N_("I could not start the club's next game. {why}")


class ClubGameOpened(Message):
    club: str
    text = N_("A new game is open for {club:club}, with you as its host.")


class MoreThanOneTable(Message):
    seats: int
    text = N_("Everyone who joins will play: more than {seats} are split into tables when the game begins.")


class AskedInYourName(Message):
    text = N_("This was asked for in your name, in a mail that was no reply to mine. If that was not you, do nothing.")


class ClubScore(Message):
    club: str
    wins: tuple[Message, ...]
    text = N_("Cases won so far in {club:club}: {wins:commas}.")


class NoStandingsYet(Message):
    club: str
    text = N_("No game of {club:club} has counted yet.")


class StandingsAfter(Message):
    club: str
    games: int

    def template(self, words: Words) -> str:
        return ngettext(
            "The standings of {club:club}, after {games} game.",
            "The standings of {club:club}, after {games} games.",
            self.games,
        )


class MemberFigures(Message):
    """One member's standing, in a paragraph."""

    who: str
    games: int
    wins: int
    by_chance: float
    wrong: int
    proofs: int
    waited: float  # turns, on average
    guesses: int
    own_turns: int | None  # per cent

    def say(self, words: Words) -> str:
        said = [
            ngettext(
                "{who:person} has won {wins} of {games} game, where chance would give {by_chance:decimal}.",
                "{who:person} has won {wins} of {games} games, where chance would give {by_chance:decimal}.",
                self.games,
            ),
            self.wrong and gettext("Wrong accusations: {wrong}."),
            self.proofs and gettext("Turns let pass between proof and solution, on average: {waited:decimal}."),
            self.guesses and gettext("Solved before there was proof: {guesses}."),
            self.own_turns is not None and gettext("Turns played with no stand-in: {own_turns}%."),
        ]
        return " ".join(words.fill(each, **vars(self)) for each in said if isinstance(each, str))


class WinsAgainst(Message):
    who: str
    won: int
    lost: int
    text = N_("{won}–{lost} against {who:person}")


class YourHeadToHead(Message):
    rivals: tuple[Message, ...]
    text = N_("Your wins and theirs, in the games that you both played: {rivals:commas}.")


class YetToPlay(Message):
    who: tuple[str, ...]
    text = N_("No game yet: {who:person}.")


class ClubNeedsInbox(Reason):
    code = "needs_inbox"
    text = N_("A seat's link does not open a club. Ask me by mail, or find the club in My games.")


class NoSuchClub(Reason):
    code = "no_club"
    text = N_("You are in no such club. The host of a game can make one, by writing KEEP THIS TABLE AS A CLUB.")


class WhichClub(Reason):
    clubs: tuple[str, ...]
    code = "which_club"
    text = N_("Which club do you mean: {clubs:club or}? Please write that again, with its name in double quotes.")


class OnlyTheClubsHost(Reason):
    host: str
    code = "not_host"
    text = N_("Only the club's host, {host:person}, can do that.")


class NoTableToKeep(Reason):
    code = "no_table"
    text = N_("A club begins as a table. Its host can keep it, in a reply to any of the game's mail after the deal.")


class ClubNameTaken(Reason):
    club: str
    code = "name_taken"
    text = N_("You are in {club:club} already. Give this one another name.")


class ClubIsFull(Reason):
    most: int
    code = "club_full"
    text = N_("A club can have {most} members at most, counting those who are invited.")


class AskedToClubAlready(Reason):
    who: str
    code = "invited_already"
    text = N_("{who:person} is a member, is invited already, or has said no.")


class ClubInvitationLapsed(Reason):
    code = "lapsed"
    text = N_("That invitation is no longer good. Ask the club's host for another.")


class NoSuchMember(Reason):
    members: tuple[str, ...]
    code = "no_member"
    text = N_("I cannot tell which member you mean. Give an address, or one of these names: {members:person or}.")


class NobodyHasJoined(Reason):
    code = "no_members"
    text = N_("You are the club's only member so far. Wait for somebody to join, or ask for a game with bots.")


class ClubGameIsOpen(Reason):
    title: str
    days: int = 3
    code = "open_already"
    text = N_(
        "{title} is open already, and waits for answers. Its host can reply START or CANCEL to its mail. "
        "Once it has been open for {days} days, any member can ask for another game."
    )


class NotAClubOrder(Reason):
    code = "no_orders"
    text = N_("Sorry, I could not make that out as something to do for the club, so nothing has changed.")
