"""What `services.hosting` says of a host's powers."""

from collections.abc import Iterator

from django.urls import reverse

from games.messages.notices import Link, Notice, Purpose
from games.words import N_, Message, Reason, Words, gettext, ngettext


class NobodyAwaitedInPause(Reason):
    code = "paused"
    text = N_("The game is paused, so nobody is waited for.")


class NobodyToNudge(Reason):
    code = "nobody_to_nudge"
    text = N_("The table is not waiting for anyone else.")


class NudgedEnough(Reason):
    who: tuple[str, ...]
    most: int
    code = "nudged_enough"
    text = N_("{who:person} can get no more nudges today: {most} is all.")


class HostNudges(Message):
    text = N_("A nudge from the host: the table is waiting for you.")


class Nudged(Message):
    who: tuple[str, ...]
    text = N_("I have nudged {who:person}.")


class HostPausedAlready(Reason):
    code = "paused"
    text = N_("The game is paused already.")


class PausedEnough(Reason):
    most: int
    code = "paused_enough"
    text = N_("A game can be paused {most} times a day.")


class HostPaused(Message):
    days: int
    text = N_(
        "The host has paused the game. All clocks stand still until it goes on. "
        "After {days} days, any player can end the pause with the word RESUME."
    )


class NoPauseOfHost(Reason):
    moderator_paused: bool
    code = "not_paused"

    def template(self, words: Words) -> str:
        if self.moderator_paused:
            return gettext("A moderator paused the game, and only a moderator can end that pause.")
        return gettext("The game is not paused.")


class HostResumed(Message):
    moderator_paused: bool

    def template(self, words: Words) -> str:
        if self.moderator_paused:
            return gettext("The host's pause is over, but a moderator's goes on.")
        return gettext("The pause is over.")


class ExtensionOutOfRange(Reason):
    most: int
    code = "bad_extension"
    text = N_("A deadline can be put back by 1 to {most} waking hours.")


class NoDeadlineRuns(Reason):
    code = "no_deadline"
    text = N_("No deadline is running just now.")


class HostExtended(Message):
    seats: tuple[str, ...]
    hours: int

    def template(self, words: Words) -> str:
        return ngettext(
            "The host has given {seats:seat} {hours} more waking hour.",
            "The host has given {seats:seat} {hours} more waking hours.",
            self.hours,
        )


class HostedGameEnded(Notice):
    """For a host with no seat."""

    winner: str  # a seat
    watch_key: str
    purpose = Purpose.TO_HOST
    subject = N_("the game that you host is over")

    def template(self, words: Words) -> str:
        if self.winner:
            return gettext("The game that you host is over, and {winner:seat} has won it.")
        return gettext("The game that you host is over, and nobody has solved the case.")

    def links(self, words: Words) -> Iterator[Link]:
        yield Link(gettext("See how it went"), reverse("watch", args=[self.watch_key]))


class WatchLinkReplaced(Message):
    text = N_("The old link for watching no longer works.")
