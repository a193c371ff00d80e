"""Mail from moderators, and to them."""

from collections.abc import Iterable

from games.messages.moderation import MindYourCards, TheModerator
from games.messages.notices import Link, Notice, Purpose
from games.words import N_, Message, Words, gettext, to_type


class FromModerator(Notice):
    """It quotes a moderator's own words."""

    moderator: Message
    said: str
    path: str  # of the reader's page for disputes; empty if they have none

    def quotes(self, words: Words) -> Iterable[tuple[str, str]]:
        assert isinstance(self.moderator, TheModerator)
        return [(words.format_field(self.moderator.who, "person"), self.said)]

    def links(self, words: Words) -> Iterable[Link]:
        return [Link(gettext("The dispute"), self.path)] if self.path else []


class ModeratorsQuestion(FromModerator):
    purpose = Purpose.QUESTION
    subject = N_("a moderator has a question")

    def paragraphs(self, words: Words) -> Iterable[str]:
        yield words.fill(gettext("{moderator} is looking into a dispute, and has a question for you."), **vars(self))
        yield gettext("To answer, reply in your own words. Nothing in a reply to this mail is played.")
        yield words(MindYourCards())


class ModeratorsRuling(FromModerator):
    upheld: bool
    yours: bool
    clock_runs: bool = False
    may_reopen: bool = False
    purpose = Purpose.RULING

    def title(self, words: Words) -> str:
        if self.yours:
            return gettext("your dispute is upheld") if self.upheld else gettext("your dispute is dismissed")
        return gettext("the dispute is upheld") if self.upheld else gettext("the dispute is dismissed")

    def paragraphs(self, words: Words) -> Iterable[str]:
        outcome = {
            (True, True): N_("{moderator} has upheld your dispute."),
            (True, False): N_("{moderator} has upheld the dispute."),
            (False, True): N_("{moderator} has dismissed your dispute."),
            (False, False): N_("{moderator} has dismissed the dispute."),
        }[self.upheld, self.yours]
        yield words.fill(gettext(outcome), **vars(self))
        if self.clock_runs:
            yield gettext("Your clock runs again.")

    def replies(self, words: Words) -> Iterable[tuple[str, str]]:
        return [(gettext("To have it looked at again"), to_type("dispute reopen"))] if self.may_reopen else []


class BanDecided(FromModerator):
    deed: Message
    banned: bool
    purpose = Purpose.BAN
    text = N_("{moderator} has decided to {deed}.")

    def title(self, words: Words) -> str:
        return gettext("you are banned from this server") if self.banned else gettext("your ban is lifted")


class ToModerators(Notice):
    """One of them may be at the table, so it never holds a player's words."""

    player: str
    dispute: int
    purpose = Purpose.TO_MODERATOR

    def paragraphs(self, words: Words) -> Iterable[str]:
        return words(self), gettext("It is number {number} under Disputes, in the admin.").format(number=self.dispute)

    def links(self, words: Words) -> Iterable[Link]:
        return [Link(gettext("Open the case"), f"/admin/games/dispute/{self.dispute}/change/")]


class CaseOpened(ToModerators):
    subject = N_("a dispute needs you")
    text = N_("{player:person} has opened a dispute.")


class CaseReopened(ToModerators):
    subject = N_("a dispute needs you")
    text = N_("{player:person} has reopened a dispute.")


class CaseAddedTo(ToModerators):
    subject = N_("a dispute has a new statement")
    text = N_("{player:person} has added to a dispute.")


class CaseShared(ToModerators):
    subject = N_("a statement is open to you")
    text = N_("{player:person} lets you read their statement.")
