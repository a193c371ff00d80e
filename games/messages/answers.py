"""The answers that take more than a seat's view. The others are in `games.answers`."""

from datetime import datetime

import games.answers.help  # noqa: F401 - with it come the kinds of every other answer
from games.answers.base import AnswerLine
from games.words import N_, Message, Words, ngettext
from games.words import gettext as _


class AboutDeadline(AnswerLine):
    sentences = {
        "paused": N_("You have no deadline now: the game is paused, and so is your clock."),
        "nothing_asked": N_("You have no deadline now, as nothing is asked of you."),
        "no_clock": N_("You have no deadline: take the time that you need."),
        "not_awaited": N_("Your card has no deadline yet, as play goes on while you choose it."),
        "stopped": N_("Your clock is stopped for now, so no deadline is running."),
        "not_started": N_("You have {number} waking hours, counted from the mail that asks you."),
    }


class DueBy(Message):
    when: datetime
    for_a_card: bool

    def template(self, words: Words) -> str:
        if self.for_a_card:
            return _("You have until {when:deadline} to choose a card. After that I show one for you.")
        return _("You have until {when:deadline} for your turn. After that a stand-in plays it.")


class AboutLastOrders(AnswerLine):
    sentences = {
        "none": N_("I have had no orders from you yet."),
        "played": N_("Yes, your last orders were carried out."),
        "understood": N_("Yes, that worked: {items}."),
        "asked": N_("Not yet: nothing is played until you answer my question."),
        "refused": N_("No, your last reply was not played."),
        "held": N_("Not yet: it came from another address, so it waits for your yes from this one."),
    }


class AboutGames(AnswerLine):
    sentences = {
        "none": N_("None of your games is waiting for you."),
        "by_mail": N_("Your other games are listed under My games, or if you ask me by mail."),
        "no_score": N_("There is no score within a case: the first right accusation wins."),
        "series": N_("Cases won so far in this series: {items:commas}."),
    }


class GamesWaiting(Message):
    """Only in mail that was stored before there was an overview."""

    titles: tuple[str, ...]

    def template(self, words: Words) -> str:
        return ngettext("This game waits for you: {titles}.", "These games wait for you: {titles}.", len(self.titles))


class CasesWon(Message):
    who: tuple[str, ...]  # people by ref; none for the bots
    wins: int

    def template(self, words: Words) -> str:
        return _("{who:person} {wins}") if self.who else _("the bots {wins}")


class BeforeTheDeal(AnswerLine):
    sentences = {
        "not_dealt": N_("The cards have not been dealt yet. I will write as soon as the game begins."),
        "answer": N_("Write JOIN to play, or NO to stay out."),
        "confirm": N_("Write YES, and I will invite the others."),
        "host": N_("Write START to deal now, or wait for the others to answer."),
        "joined": N_("You are in, and need do nothing more: I will write as soon as the game begins."),
        "declined": N_("You have said no to this game. Write JOIN to play after all."),
        "no_seat": N_("You have no seat in this game, so I can tell you only its rules."),
    }


class WhoIsAsked(Message):
    host: str
    joined: tuple[str, ...]
    invited: tuple[str, ...]

    def template(self, words: Words) -> str:
        sentences = (
            _("The host is {host:person}."),
            self.joined and _("Playing so far: {joined:person}."),
            self.invited and _("Yet to answer: {invited:person}."),
        )
        return " ".join(sentence for sentence in sentences if isinstance(sentence, str))
