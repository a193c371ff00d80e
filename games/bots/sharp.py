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
from games.orders.kinds import ROLL, TurnOrders
from games.rules.cards import Triple
from games.rules.view import SeatView

TRUST = 0.9  # the weight of its hunches beside what is proven
DRAG = 0.1  # the share of a suggestion's worth that it gives up to hinder a rival, or to avoid helping one
WINNING = 1.0  # bits: an undisproved suggestion can win this turn, and a card shown only the next
LATE = 0.19  # suggestions for each seat and card, after which anyone may be near the answer
GAMBLE = 0.55  # the least chance on which it accuses, late in the game or when a rival is about to win
SURE = 0.85  # the same, if accusing gives up a suggestion


class Sharp(Normal):
    def __init__(self, view: SeatView, luck: Random) -> None:
        super().__init__(view, luck)
        self.questions: dict[str, tuple[float, str, str]] = {}
        self.rivals = set(view.table.in_play) - {view.me}
        latest = {inquiry.seat: inquiry for inquiry in view.inquiries if inquiry.seat in self.rivals}
        self.threats = {seat for seat, inquiry in latest.items() if not inquiry.disprover}

    def worth(self) -> Worth:
        return {room: self._question(room)[0] for room in self.view.edition.rooms}

    def suggestion(self, room: str) -> tuple[str, str]:
        return self._question(room)[1:]

    def orders(self) -> TurnOrders:
        orders = super().orders()
        if self._hurried() and self._last_chance(orders) and self._guess_reaches(SURE if orders.suggestion else GAMBLE):
            return TurnOrders(accusation=self._guess, confirmed=True)
        return orders

    def _last_chance(self, orders: TurnOrders) -> bool:
        """Whether these orders may end the turn although its best guess is right."""
        view = self.view
        if orders.accusation or not view.step or orders.lock or orders.unlock or ROLL in orders.ways:
            return False
        if not orders.suggestion:
            return True
        named = (*orders.suggestion, orders.ways[0] if orders.ways else view.place)
        return not (view.options.accuse_after_disproof or {*self._guess, *self.mine}.issuperset(named))

    def _hurried(self) -> bool:
        view = self.view
        late = len(view.inquiries) >= LATE * len(view.table.seats) * len(view.edition.cards)
        return bool(self.threats or (late and self.rivals))

    @cached_property
    def _hunch(self) -> Case:
        try:
            return Case(with_hunches(self.view, self.case.ledger.clues), MOST_STEPS)
        except Contradiction:
            return self.case

    @cached_property
    def _chances(self) -> dict[str, dict[str, float]]:
        hunch = self._hunch.odds.chances
        return {
            card: {holder: (1 - TRUST) * p + TRUST * hunch[card].get(holder, 0) for holder, p in places.items()}
            for card, places in self.case.odds.chances.items()
        }

    def _guilt(self, card: str) -> float:
        return self._chances[card].get(ENVELOPE, 0.0)

    @cached_property
    def _guess(self) -> Triple:
        suspect, weapon, room = (max(cards, key=self._guilt) for cards in (self.suspects, self.weapons, self.rooms))
        return suspect, weapon, room

    def _guess_reaches(self, least: float) -> bool:
        if min(map(self._guilt, self._guess)) < least:
            return False
        cards = pack(self.view.edition, self._guess)
        return (1 - TRUST) * self.case.chance_of(cards) + TRUST * self._hunch.chance_of(cards) >= least

    @cached_property
    def _outlooks(self) -> dict[str, Outlook]:
        view = self.view
        asked = view.table.asked_after(view.me)
        useful = (*self.suspects, *self.weapons, *self.mine, *view.edition.rooms)
        return {card: outlook(self._chances[card], asked, card in view.seen) for card in view.edition.in_order(useful)}

    @cached_property
    def _settles(self) -> dict[str, float]:
        """For each card: the chance that naming it goes undisproved and leaves its kind known."""
        chances: dict[str, float] = {}
        for deck, likeliest in zip(self.view.edition.decks.values(), self._guess, strict=True):
            known = float(self._guilt(likeliest) >= SURE)
            chances |= {card: known if card in self.mine else self._guilt(card) for card in deck}
        return chances

    def _question(self, room: str) -> tuple[float, str, str]:
        """The best suggestion in the room, with its worth. A card of its own narrows the test to the other two."""
        if room not in self.questions:
            edition = self.view.edition
            drags = {card: self._drag(card, room) for card in edition.suspects if card in self._outlooks}
            weapons = [*self.weapons, *[card for card in edition.weapons if card in self.mine][:1]]
            if len(self.weapons) == 1:
                weapons = weapons[-1:]
            self.questions[room] = max(
                (self._gain(suspect, weapon, room) * (1 + drag), suspect, weapon)
                for suspect, drag in drags.items()
                for weapon in weapons
            )
        return self.questions[room]

    def _gain(self, suspect: str, weapon: str, room: str) -> float:
        outlooks, settles = self._outlooks, self._settles
        lesson = expected_lesson(outlooks[suspect], outlooks[weapon], outlooks[room])
        return lesson + WINNING * settles[suspect] * settles[weapon] * settles[room]

    def _drag(self, suspect: str, room: str) -> float:
        """A summons gives a rival a free suggestion: a favour, unless the room is useless or far from the murder."""
        view = self.view
        if suspect not in self.rivals or (place := view.table.tokens[suspect]) == room:
            return 0.0
        away = suspect in self.threats and self._steps_to_murder(room) > self._steps_to_murder(place)
        return DRAG if away or suspect in view.shown.get(room, ()) else -DRAG

    def _steps_to_murder(self, place: str) -> int:
        board, room = self.view.edition.board, self._guess[2]
        return 0 if room in (place, board.passages.get(place)) else board.distances(place).get(room, 0)
