"""People, cards and places as they stand in a sentence for one reader."""

from collections.abc import Iterable, Mapping

from games.rules.cards import DUMMY, Triple
from games.rules.view import SeatView
from games.words import listing


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


class Voice:
    def __init__(self, view: SeatView, names: Mapping[str, str]) -> None:
        self.edition, self.reader, self.names = view.edition, view.seat, names

    def name(self, seat: str) -> str:
        """Never "you"."""
        return "the dummy hand" if seat == DUMMY else self.names.get(seat) or self.edition.name(seat)

    def who(self, seat: str) -> str:
        return "you" if seat == self.reader else self.name(seat)

    def subject(self, *seats: str) -> str:
        """To open a sentence. A player's name stays as they wrote it."""
        words = listing([self.who(seat) for seat in seats])
        return words[0].upper() + words[1:] if seats[0] in (self.reader, DUMMY) else words

    def does(self, verb: str, *seats: str) -> str:
        """The verb as it agrees with the subject. Partners are joined by an ampersand."""
        several = len(seats) > 1 or seats[0] == self.reader or " & " in self.name(seats[0])
        return verb if several else f"{verb}s"

    def whose(self, seat: str) -> str:
        return "your" if seat == self.reader else f"{self.name(seat)}'s"

    def slashed(self, cards: Iterable[str]) -> str:
        """Slashes keep a line that comes back in a reply from reading as a suggestion."""
        return " / ".join(map(self.edition.short, cards))

    def cards(self, cards: Iterable[str], last: str = "and") -> str:
        return listing([self.edition.the(card) for card in cards], last)

    def showed(self, to: str, card: str) -> str:
        """Without its subject. "Showed Cat Green" would be a riddle."""
        name = self.edition.the(card)
        return f"showed {self.who(to)} {f'the {name} card' if card in self.edition.suspects else name}"

    def theory(self, cards: Triple) -> str:
        return "{} with {} in {}".format(*map(self.edition.the, cards))
