"""Who puts each thing that happened into words."""

from collections.abc import Mapping
from typing import Any

from games.display.plain import PLAIN
from games.rules.view import SeatView
from games.rules.voice import Voice
from games.words import gettext as _


def throw(dice: tuple[int, ...]) -> str:
    """As it follows "rolled": "a 4", "9 (4 + 5)"."""
    return _("a {face}").format(face=dice[0]) if len(dice) == 1 else f"{sum(dice)} ({' + '.join(map(str, dice))})"


class Narrator:
    """Gives the plain facts."""

    def __init__(self, view: SeatView, names: Mapping[str, str]) -> None:
        self.voice = Voice(view, names)

    def choose(self, beat: str, facts: Mapping[str, Any]) -> str:
        """The template for a beat, or "" to pass it over. It is called for all that happened, told or not."""
        sentences = PLAIN.get(beat, ("",))
        return sentences[0 if facts.get("who") == self.voice.reader else -1]

    def fill(self, template: str, facts: Mapping[str, Any]) -> str:
        return self.voice.fill(_(template), **facts, throw="dice" in facts and throw(facts["dice"]))

    def say(self, beat: str, **facts: object) -> str:
        return self.fill(self.choose(beat, facts), facts)
