"""The scenes that open and close a game."""

from collections.abc import Mapping
from typing import NamedTuple

from games.deduction.hindsight import Hindsight
from games.display.narration import verdict
from games.display.review import Review
from games.rules.view import SeatView
from games.rules.voice import Voice
from games.words import gettext as _


class Denouement(NamedTuple):
    scene: tuple[str, ...]  # paragraphs, which name the envelope's three cards
    personal: tuple[str, ...]  # sentences for this reader
    culprit: str


def opening(view: SeatView) -> tuple[str, ...]:
    return (_("{victim} is dead. Who did it, with what, and where?").format(victim=view.edition.victim),)


def character(view: SeatView, suspect: str) -> str:
    """Plain facts say nothing of anyone's character."""
    return ""


def denouement(view: SeatView, names: Mapping[str, str], hindsight: Hindsight | None) -> Denouement:
    assert view.solution
    cards = view.solution.envelope
    envelope = Voice(view, names).fill(_("In the envelope: {cards:slashed}"), cards=cards)
    review = hindsight and Review(view, hindsight, names)
    personal = [review.says(found) for found in review.findings() if found.seat == view.seat] if review else []
    return Denouement((verdict(view, names), envelope), tuple(personal), cards[0])
