"""People and cards as they stand in the notebook's sentences."""

from collections.abc import Iterable, Mapping

from games.deduction.clues import ENVELOPE, FACE_UP
from games.rules.cards import DUMMY
from games.rules.view import SeatView
from games.words import listing

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def number(count: int) -> str:
    return NUMBERS[count] if count < len(NUMBERS) else str(count)


class Wording:
    def __init__(self, view: SeatView, names: Mapping[str, str]) -> None:
        self.edition, self.reader = view.edition, view.seat
        self.names = {seat: names.get(seat) or view.edition.short(seat) for seat in view.table.seats}
        self.ours = {DUMMY: "the dummy", ENVELOPE: "the envelope", FACE_UP: "the table"}
        if view.seat:
            self.ours[view.seat] = "you"

    def who(self, holder: str) -> str:
        return self.ours.get(holder) or self.names[holder]

    def subject(self, holder: str) -> str:
        """To open a sentence. A player's name stays as they wrote it."""
        return self.ours[holder].capitalize() if holder in self.ours else self.names[holder]

    def have(self, holder: str) -> str:
        return "have" if holder == self.reader or " & " in self.who(holder) else "has"

    def has(self, holder: str) -> str:
        return f"{self.subject(holder)} {self.have(holder)}"

    def cards(self, cards: Iterable[str], last: str = "and") -> str:
        return listing([self.edition.the(card) for card in cards], last)

    def slashed(self, cards: Iterable[str]) -> str:
        """Slashes keep a quoted line from reading as a suggestion."""
        return " / ".join(map(self.edition.short, cards))

    def placed(self, card: str, holder: str) -> str:
        if holder == ENVELOPE:
            return f"The envelope holds {self.edition.the(card)}"
        return f"{self.has(holder)} {self.edition.the(card)}"
