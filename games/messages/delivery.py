"""Notices about mail itself: one that did not get through, and a test."""

from collections.abc import Iterable

from games.messages.notices import Link, Notice, Purpose
from games.words import N_, Words, gettext


class MailWasTurnedBack(Notice):
    player: str
    purpose = Purpose.TO_HOST
    subject = N_("a mail to {player:person} was turned back")
    text = N_(
        "The mail server of {player:person} turned back a mail of mine: it may have taken it for spam, or the "
        "mailbox may be full. The address itself seems good, and I will try again.\n\n"
        "If {player:person} hears nothing from me, ask them to add my address to their contacts."
    )


class MailNotWritten(Notice):
    purpose = Purpose.APOLOGY
    subject = N_("a mail that I could not write")
    text = N_(
        "A fault on our side kept me from writing a mail to you. The game goes on, and it may be waiting for you. "
        "Look at your page, or reply STATUS to hear where things stand."
    )


class MailCheck(Notice):
    token: str
    path = "/how-to-play/"
    purpose = Purpose.TO_HOST
    subject = N_("mail check {token}")
    text = N_("I sent this to test my mail. You can delete it.")

    def links(self, words: Words) -> Iterable[Link]:
        yield Link(gettext("How to play"), self.path)
