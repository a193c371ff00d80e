"""What is said of all one person's games at once: the overview, holidays and settings."""

from collections.abc import Iterable
from datetime import date

from games.messages.notices import Notice, Purpose
from games.words import N_, Message, Prompt, Reason, Words
from games.words import gettext as _


class Overview(Notice):
    """The games themselves are read as the mail is written."""

    remarks: tuple[Message, ...] = ()
    sole: int | None = None  # the player for whom a plain reply is played, if only one game waited or ran
    purpose = Purpose.OVERVIEW
    subject = N_("your games")

    def paragraphs(self, words: Words) -> Iterable[str]:
        return map(words, self.remarks)


class GatheredReminders(Overview):
    purpose = Purpose.REMINDERS
    subject = N_("a reminder: your games are waiting")


class OverviewFollows(Message):
    text = N_("The list of your games comes in a mail of its own.")


class WhichGame(Reason):
    code = "no_key"
    text = N_(
        "Your mail did not say which game it was for, so nothing was played. Each game below has its own address."
    )


class NeedsOwnMailbox(Reason):
    code = "needs_mailbox"
    text = N_("A link opens one game alone. For all your games, send that as a reply by mail, or sign in to My games.")


class OfferHoliday(Prompt):
    first: date | None
    back: date
    code = "holiday"

    def template(self, words: Words) -> str:
        if self.first:
            return _("Shall I book a holiday in all your games, from {first:day} and back on {back:day}? Reply YES.")
        return _("Shall I book a holiday in all your games, until {back:day}? Reply YES. BACK ends it sooner.")


class OnHoliday(Message):
    first: date | None
    back: date

    def template(self, words: Words) -> str:
        if words.on_page and self.first:
            return _("Your holiday begins on {first:day}, and you are back on {back:day}.")
        if words.on_page:
            return _("You are on holiday until {back:day}.")
        if self.first:
            return _(
                "Your holiday begins on {first:day}, and you are back on {back:day}. Meanwhile a stand-in plays "
                "in all your games, new ones too, and never accuses. To call it off, say BACK."
            )
        return _(
            "You are on holiday until {back:day}. Meanwhile a stand-in plays in all your games, new ones too, "
            "and never accuses. To end it sooner, say BACK. Playing a turn brings you back to that game alone."
        )


class HolidayDeclined(Message):
    text = N_("Your other games go on as before.")


class HolidayOver(Message):
    text = N_("Your holiday is off, in all your games.")


class NoHoliday(Message):
    text = N_("You have no holiday booked, and are at the table in all your games.")


class HolidayGoesOn(Message):
    text = N_("Your holiday still holds in your other games. To end it, send BACK by mail, or sign in to My games.")


class HolidayBackwards(Reason):
    code = "bad_date"
    text = N_("The last day of a holiday cannot come before its first, or before today.")


class NameSet(Message):
    person: str
    text = N_("You are now called {person:person}.")


class SayItInAReply(Message):
    text = N_("I have changed nothing yet. Reply to this mail with just that order, such as BACK or MAIL LESS.")
