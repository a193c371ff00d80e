"""Messages as sentences for one reader."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from string import Formatter
from typing import TYPE_CHECKING, Any

from games.words.folders import names_in
from games.words.i18n import language, listing, pgettext
from games.words.message import Message

if TYPE_CHECKING:
    from games.rules.cards import Edition


@dataclass
class Words(Formatter):
    """A placeholder says how to name its id: `{seat:seat}` calls `as_seat`. Tuples are listed: `{cards:the or}`.

    A style with no method is a form in the language's names.toml. With a capital, it gives one: `{card:The}`.
    """

    _edition: "Edition | None" = None
    seats: Mapping[str, str] = field(default_factory=dict)  # what each holder of cards is called
    on_page: bool = False  # where a question is answered by a button, not by a word
    reader: str | None = field(default=None, kw_only=True)  # the seat that `{seat:who}` calls "you"

    do_not_call_in_templates = True

    def __call__(self, message: Message) -> str:
        return message.say(self)

    def fill(self, template: str, /, **values: object) -> str:
        return self.vformat(template, (), values)

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return self.agreeing(value, *format_spec.split("|"))
        if format_spec[:1].isupper():
            said = self.format_field(value, format_spec.lower())
            return said[:1].upper() + said[1:]
        if isinstance(value, tuple | list):
            style, _, joint = format_spec.rpartition(" ")
            if joint not in ("or", "commas"):
                style, joint = format_spec, "and"
            items = [self.format_field(each, style) for each in value]
            return ", ".join(items) if joint == "commas" else listing(items, "or" if joint == "or" else "and")
        if isinstance(value, Message):
            return self(value)
        if not format_spec:
            return str(value)
        if named := getattr(self, f"as_{format_spec}", None):
            return str(named(value))
        names = names_in(language())
        if format_spec not in names.others:
            return self.edition.form(value, format_spec)
        if value == self.reader:
            return names.you[format_spec]
        return names.others[format_spec].replace("{name}", self.as_seat(value))

    def agreeing(self, who: str | Sequence[str], one: str, you: str, several: str, you_and_others: str = "") -> str:
        """`{who:has|have|have}`, for seats or people."""
        seats = (who,) if isinstance(who, str) else who
        if self.reader in seats:
            return you if len(seats) == 1 else you_and_others or you
        # Partners are joined by an ampersand.
        return several if len(seats) > 1 or any(" & " in self.seats.get(seat, "") for seat in seats) else one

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
        """As in "Plum", "the Rope" and, for a square, "H12"."""
        return self.edition.form(place, "the")

    def as_seat(self, suspect: str) -> str:
        """Whoever plays that suspect."""
        return self.seats.get(suspect) or self.edition.name(suspect)


def to_type(orders: str, edition: "Edition | None" = None, /, **values: object) -> str:
    """What a player is told to write, in their language. A test sees that each translation is read alike."""
    return Words(edition).fill(pgettext("order", orders), **values)
