"""A mail as evidence. Its writer sees beforehand exactly what the moderators will."""

from games.inbound.reading import read_mail, subject_orders
from games.models import Inbound
from games.services.moderation.own_words import without_keys


def typed_in(inbound: Inbound | None) -> str:
    """Never the quote, which holds the hand, nor a key."""
    if not inbound or not inbound.raw:
        return "(This mail has since been deleted.)"
    received = read_mail(bytes(inbound.raw), inbound.envelope_from)
    typed = received.typed or subject_orders(received.heading.subject)
    return without_keys(typed) or f"({received.problem or 'Nothing was typed.'})"
