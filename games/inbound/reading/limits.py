"""How much of a mail is read, and what the player is told when it cannot be."""

MAX_MAIL_BYTES = 25 * 1024 * 1024
MAX_TYPED_BYTES = 16 * 1024
MAX_HEADER_BYTES = 256 * 1024
MAX_TEXT_CHARS = 512 * 1024  # typed and quoted together
MAX_PARTS = 200
MAX_PART_DEPTH = 20
MAX_TAGS = 20_000
MAX_TAG_DEPTH = 200

TOO_BIG = "Your mail is larger than 25 MB. Please send your orders again without the attachments."
TOO_MUCH_TYPED = "Your mail has more than 16 KB of text. Please send just your orders."
HEADERS_TOO_LONG = "Your mail's headers are too long to read. Please send your orders in a fresh reply."
TOO_MANY_PARTS = f"Your mail has more than {MAX_PARTS} parts. Please send your orders again without the attachments."
TOO_DEEP = "Your mail is nested too deeply to read. Please send your orders again as plain text."
TOO_MANY_TAGS = "Your mail has too much formatting to read. Please send your orders again as plain text."
DAMAGED = "Your mail was damaged on its way, and its text cannot be read. Please send your orders again."
ENCRYPTED = "Your mail is encrypted or sealed, so the game cannot read it. Please send it again without encryption."
ONLY_A_PHOTO = "Your mail has a photo but no text. The game cannot read photos, so please type your orders."
ONLY_AN_ATTACHMENT = (
    "Your mail has an attachment but no text. The game does not open attachments, so please type your orders."
)
MIXED_WITH_QUOTE = (
    "I could not tell your words from the mail that you were answering. "
    "Please reply again, type at the very top, and leave the rest as it is."
)


CUT_SHORT = "X-Clue-Cut-Short"


def cut_short(beginning: bytes) -> bytes:
    """What is kept of a mail that is too big: enough to know whom to tell, and a mark that it must not be played."""
    return f"{CUT_SHORT}: yes\r\n".encode() + beginning[:MAX_TEXT_CHARS]


class Unreadable(Exception):
    """Raised with the sentence for the player."""
