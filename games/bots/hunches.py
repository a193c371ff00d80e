"""What a rival's later suggestions give away: people seldom ask again about a card that they have been shown."""

from dataclasses import replace

from games.deduction.clues import Clues, Group, pack
from games.rules.view import SeatView

KINDS = 2


def with_hunches(view: SeatView, clues: Clues) -> Clues:
    """The clues, with each overheard disproof narrowed to the cards that its asker did not name again.

    Rooms are left alone, since a player often has to suggest in whichever room the dice allow.
    """
    named_later: dict[str, int] = {}
    narrowed = []
    for inquiry in reversed(view.inquiries):
        again = named_later.get(inquiry.seat, 0)
        cards = pack(view.edition, inquiry.cards)
        if inquiry.disprover and not inquiry.card and cards & again and cards & ~again:
            narrowed.append(Group(inquiry.disprover, cards & ~again, inquiry.seat))
        named_later[inquiry.seat] = again | pack(view.edition, inquiry.cards[:KINDS])
    return replace(clues, groups=(*clues.groups, *narrowed))
