"""The sharp bot also asks what teaches it most, drags rivals out of their way, and gambles when time is short."""

from functools import cached_property
from random import Random

from games.bots.hunches import with_hunches
from games.bots.moving import Worth
from games.bots.normal import MOST_STEPS, Normal
from games.bots.questions import Outlook, expected_lesson, outlook
from games.deduction.clues import ENVELOPE, pack
from games.deduction.ledger import Contradiction
from games.deduction.solver import Case
from games.rules.cards import Triple
from games.rules.view import SeatView

DRAG = 0.1  # bits: what it gives up to take a rival to a room that is no use to them
GAMBLE = 0.45  # the least chance on which it accuses when a rival is about to win
TRUST = 0.9
SURE = 0.85
LATE = 4
ROOMW = 1.0


class Sharp(Normal):
    def __init__(self, view: SeatView, luck: Random) -> None:
        super().__init__(view, luck)
        self.questions: dict[str, tuple[float, str, str]] = {}

    def worth(self) -> Worth:
        return {room: self._question(room)[0] for room in self.view.edition.rooms}

    def suggestion(self, room: str) -> tuple[str, str]:
        return self._question(room)[1:]

    def accusation(self) -> Triple | None:
        return super().accusation() or (self._best_guess(SURE) if self._late() or self._rival_is_close() else None)

    def gamble(self) -> Triple | None:
        return self._best_guess(GAMBLE) if self._rival_is_close() else None

    def _late(self) -> bool:
        return len(self.view.inquiries) >= LATE * len(self.view.table.seats)

    @cached_property
    def _hunch(self) -> Case:
        try:
            return Case(with_hunches(self.view, self.case.ledger.clues), MOST_STEPS)
        except Contradiction:
            return self.case

    @cached_property
    def chances(self) -> dict[str, dict[str, float]]:
        hunch = self._hunch.odds.chances
        return {
            card: {holder: (1 - TRUST) * p + TRUST * hunch[card].get(holder, 0) for holder, p in places.items()}
            for card, places in self.case.odds.chances.items()
        }

    def _best_guess(self, least: float) -> Triple | None:
        suspect, weapon, room = (max(cards, key=self._guilt) for cards in (self.suspects, self.weapons, self.rooms))
        if min(map(self._guilt, (suspect, weapon, room))) < least:
            return None
        cards = pack(self.view.edition, (suspect, weapon, room))
        chance = (1 - TRUST) * self.case.chance_of(cards) + TRUST * self._hunch.chance_of(cards)
        return (suspect, weapon, room) if chance >= least else None

    def _guilt(self, card: str) -> float:
        return self.chances[card].get(ENVELOPE, 0.0)

    def _rival_is_close(self) -> bool:
        view = self.view
        rivals = set(view.table.in_play) - {view.me}
        latest = {inquiry.seat: inquiry for inquiry in view.inquiries if inquiry.seat in rivals}
        return any(not inquiry.disprover for inquiry in latest.values())

    @cached_property
    def _outlooks(self) -> dict[str, Outlook]:
        view = self.view
        asked = view.table.asked_after(view.me)
        useful = (*self.suspects, *self.weapons, *self.mine, *view.edition.rooms)
        return {
            card: outlook(self.chances[card], asked, card in view.seen, ROOMW if card in view.edition.rooms else 1)
            for card in view.edition.in_order(useful)
        }

    def _question(self, room: str) -> tuple[float, str, str]:
        """The best suggestion in the room, with its worth. A card of its own narrows the test to the other two."""
        if room not in self.questions:
            edition, outlooks = self.view.edition, self._outlooks
            weapons = [*self.weapons, *[card for card in edition.weapons if card in self.mine][:1]]
            if len(self.weapons) == 1:
                weapons = weapons[-1:]
            self.questions[room] = max(
                (expected_lesson(outlooks[suspect], outlooks[weapon], outlooks[room]) * drag, suspect, weapon)
                for suspect in edition.suspects
                if suspect in outlooks and (drag := 1 + self._drag(suspect, room))
                for weapon in weapons
            )
        return self.questions[room]

    def _drag(self, suspect: str, room: str) -> float:
        view = self.view
        if suspect == view.me or suspect not in view.table.in_play or view.table.tokens[suspect] == room:
            return 0.0
        return DRAG if suspect in view.shown.get(room, ()) else -DRAG
