"""Messages as sentences for one reader."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from string import Formatter
from typing import TYPE_CHECKING, Any

from games.words.i18n import gettext, listing
from games.words.message import Message

if TYPE_CHECKING:
    from games.rules.cards import Edition


@dataclass
class Words(Formatter):
    """A placeholder says how to name its id: `{card:the}` calls `as_the`. Tuples are listed: `{cards:the or}`."""

    _edition: "Edition | None" = None
    seats: Mapping[str, str] = field(default_factory=dict)  # what each holder of cards is called
    on_page: bool = False  # where a question is answered by a button, not by a word

    do_not_call_in_templates = True

    def __call__(self, message: Message) -> str:
        return message.say(self)

    def fill(self, template: str, /, **values: object) -> str:
        return self.vformat(template, (), values)

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, tuple | list):
            style, _, joint = format_spec.rpartition(" ")
            if joint not in ("or", "commas"):
                style, joint = format_spec, "and"
            names = [self.format_field(each, style) for each in value]
            return ", ".join(names) if joint == "commas" else listing(names, "or" if joint == "or" else "and")
        if isinstance(value, Message):
            return self(value)
        return str(getattr(self, f"as_{format_spec}")(value) if format_spec else value)

    @property
    def edition(self) -> "Edition":
        assert self._edition, "this message names a card, so its reader needs a game"
        return self._edition

    def as_name(self, card: str) -> str:
        """As in "Professor Plum"."""
        return self.edition.name(card)

    def as_short(self, card: str) -> str:
        """As in "Plum" and "Rope"."""
        return self.edition.short(card)

    def as_the(self, place: str) -> str:
        """As in "Plum" and "the Rope". A square stays as it is."""
        if place not in self.edition.cards:
            return place
        short = self.edition.short(place)
        return short if place in self.edition.suspects else gettext("the {card}").format(card=short)

    def as_seat(self, suspect: str) -> str:
        """Whoever plays that suspect."""
        return self.seats.get(suspect) or self.edition.name(suspect)
