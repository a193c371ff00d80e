"""From the raw bytes of a mail to what its sender typed, and whether a person sent it at all."""

from games.inbound.reading.bounces import Bounce
from games.inbound.reading.heading import Heading, read_headers
from games.inbound.reading.keys import key_in_address, keys_in_headers
from games.inbound.reading.limits import MAX_MAIL_BYTES, MAX_TYPED_BYTES
from games.inbound.reading.received import Received, read_mail
from games.inbound.reading.subjects import subject_orders

__all__ = [
    "MAX_MAIL_BYTES",
    "MAX_TYPED_BYTES",
    "Bounce",
    "Heading",
    "Received",
    "key_in_address",
    "keys_in_headers",
    "read_headers",
    "read_mail",
    "subject_orders",
]
