"""How much of a mail is read."""

from games.messages.inbound import UnreadableMail

MAX_MAIL_BYTES = 25 * 1024 * 1024
MAX_KEYLESS_BYTES = 256 * 1024  # of a mail with no key, no more is searched for one, or stored
MAX_TYPED_BYTES = 16 * 1024
MAX_HEADER_BYTES = 256 * 1024
MAX_TEXT_CHARS = 512 * 1024  # typed and quoted together
MAX_PARTS = 200
MAX_PART_DEPTH = 20
MAX_TAGS = 20_000
MAX_TAG_DEPTH = 200

CUT_SHORT = "X-Clue-Cut-Short"


def cut_short(beginning: bytes) -> bytes:
    """What is kept of a mail that is too big: enough to know whom to tell, and a mark that it must not be played."""
    return f"{CUT_SHORT}: yes\r\n".encode() + beginning[:MAX_TEXT_CHARS]


class Unreadable(Exception):
    def __init__(self, reason: UnreadableMail) -> None:
        self.reason = reason
