"""The easy bot ticks off what it is shown, and what its own undisproved suggestions prove."""

from random import Random

from games.bots.detective import Detective
from games.rules.view import SeatView


class Easy(Detective):
    def __init__(self, view: SeatView, luck: Random) -> None:
        stood = (inquiry for inquiry in view.inquiries if inquiry.seat == view.me and not inquiry.disprover)
        proven = {card for inquiry in stood for card in inquiry.cards} - view.cleared
        decks = view.edition.decks.values()
        super().__init__(view, luck, [c for d in decks for c in proven.intersection(d) or set(d) - view.cleared])
