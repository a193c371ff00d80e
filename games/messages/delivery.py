"""What is said when a mail of ours did not get through, though its address is good."""

from games.messages.notices import Notice, Purpose
from games.words import N_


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
