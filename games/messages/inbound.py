"""Why a mail could not be read."""

from games.words import N_, Reason


class UnreadableMail(Reason):
    code = "unreadable"


class MailTooBig(UnreadableMail):
    text = N_("Your mail is larger than 25 MB. Please send your orders again without the attachments.")


class TooMuchTyped(UnreadableMail):
    text = N_("Your mail has more than 16 KB of text. Please send just your orders.")


class HeadersTooLong(UnreadableMail):
    text = N_("Your mail's headers are too long to read. Please send your orders in a fresh reply.")


class TooManyParts(UnreadableMail):
    most: int
    text = N_("Your mail has more than {most} parts. Please send your orders again without the attachments.")


class NestedTooDeeply(UnreadableMail):
    text = N_("Your mail is nested too deeply to read. Please send your orders again as plain text.")


class TooMuchFormatting(UnreadableMail):
    text = N_("Your mail has too much formatting to read. Please send your orders again as plain text.")


class MailDamaged(UnreadableMail):
    text = N_("Your mail was damaged on its way, and its text cannot be read. Please send your orders again.")


class MailEncrypted(UnreadableMail):
    text = N_("Your mail is encrypted or sealed, so the game cannot read it. Please send it again without encryption.")


class OnlyAPhoto(UnreadableMail):
    text = N_("Your mail has a photo but no text. The game cannot read photos, so please type your orders.")


class OnlyAnAttachment(UnreadableMail):
    text = N_(
        "Your mail has an attachment but no text. The game does not open attachments, so please type your orders."
    )


class MixedWithQuote(UnreadableMail):
    text = N_(
        "I could not tell your words from the mail that you were answering. "
        "Please reply again, type at the very top, and leave the rest as it is."
    )
