"""The normal bot makes every certain deduction. So does the stand-in, which never accuses."""

from random import Random

from msgspec.structs import replace

from games.bots.detective import Detective
from games.bots.moving import Worth
from games.deduction.clues import ENVELOPE, clues_of, unpack
from games.deduction.solver import Case
from games.orders.kinds import TurnOrders
from games.rules.view import SeatView

MOST_STEPS = 150_000  # several times what a seat at a classic table needs; a large table is not worth the wait


class Normal(Detective):
    def __init__(self, view: SeatView, luck: Random) -> None:
        self.case = Case(clues_of(view), MOST_STEPS)
        super().__init__(view, luck, unpack(view.edition, self.case.ledger.may(ENVELOPE)))

    def suggestion(self, room: str) -> tuple[str, str] | None:
        edition = self.view.edition
        return self._one_of(self.suspects, edition.suspects), self._one_of(self.weapons, edition.weapons)

    def _one_of(self, open_cards: list[str], deck: tuple[str, ...]) -> str:
        """Once a kind is settled, a card of its own does as well as the answer, and does not give it away."""
        mine = [card for card in deck if card in self.mine]
        return self.luck.choice(mine if mine and len(open_cards) == 1 else open_cards)


class StandIn(Normal):
    may_lock = False

    def __init__(self, view: SeatView, luck: Random, only_walks: bool) -> None:
        super().__init__(view, luck)
        self.only_walks = only_walks

    def accusation(self) -> None:
        return None

    def worth(self) -> Worth:
        if not self.solved:
            return super().worth()
        return {room: float(room not in self.rooms) for room in self.view.edition.rooms}

    def suggestion(self, room: str) -> tuple[str, str] | None:
        if self.only_walks:
            return None
        if not self.solved:
            return super().suggestion(room)
        # Harmless: it points to no guilty card, and drags no rival if it can help it.
        view, rivals = self.view, set(self.view.table.in_play) - {self.view.me}
        suspect = min(view.edition.suspects, key=lambda c: (c in self.suspects, c in rivals, c not in self.mine))
        return suspect, min(view.edition.weapons, key=lambda c: (c in self.weapons, c not in self.mine))

    def orders(self) -> TurnOrders:
        return replace(super().orders(), accuse_if_undisproved=False)
