"""People and cards as they stand in a sentence for the reader of one view."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from games.rules.cards import DUMMY, Triple
from games.rules.view import SeatView
from games.words import Words, listing
from games.words import gettext as _

OPENS_SENTENCE = re.compile(r"""(^|[.!?](["“”]|\s?»)? |\n)([¿¡„]|«\s?)?\Z""")


class Voice(Words):
    """Words that call their reader "you": `{seat:who}`. A placeholder that opens a sentence gets a capital."""

    def __init__(self, view: SeatView, names: Mapping[str, str]) -> None:
        super().__init__(view.edition, {DUMMY: _("the dummy hand"), **names}, reader=view.seat)
        self._players = tuple(self.name(seat) for seat in view.table.seats if seat != view.seat)

    def fill(self, template: str, /, **values: object) -> str:
        text = ""
        for literal, name, style, _conversion in self.parse(template):
            text += literal
            if name:
                words = self.format_field(values[name], style or "")
                text += self._capitalised(words) if OPENS_SENTENCE.search(text) else words
        return text

    def about(self, who: str | tuple[str, ...], you: str, one: str, several: str = "", /, **values: object) -> str:
        """The sentence that agrees with its subject, `{who}`. All three are marked with `N_`."""
        seats = (who,) if isinstance(who, str) else who
        many = len(seats) > 1 or " & " in self.name(seats[0])  # partners are joined by an ampersand
        return self.fill(_(you if seats == (self.reader,) else (many and several) or one), who=who, **values)

    def format_field(self, value: Any, format_spec: str) -> str:
        return self.slashed(value) if format_spec == "slashed" else super().format_field(value, format_spec)

    def _capitalised(self, words: str) -> str:
        """A player's name stays as they wrote it."""
        if not words[:1].islower():
            return words
        named = any(words.startswith(name) and not words[len(name) :][:1].isalpha() for name in self._players)
        return words if named else words[0].upper() + words[1:]

    def name(self, seat: str) -> str:
        """Never "you"."""
        return self.as_seat(seat)

    def who(self, seat: str) -> str:
        return self.format_field(seat, "who")

    def subject(self, *seats: str) -> str:
        """To stand alone, or to open a line."""
        return self._capitalised(listing([self.who(seat) for seat in seats]))

    def slashed(self, cards: Iterable[str]) -> str:
        return " / ".join(map(self.edition.short, cards))

    def cards(self, cards: Iterable[str]) -> str:
        return listing([self.as_the(card) for card in cards])

    def theory(self, cards: Triple) -> str:
        suspect, weapon, room = cards
        text = _("{suspect:the} with {weapon:the} in {room:the}")
        return super().fill(text, suspect=suspect, weapon=weapon, room=room)
