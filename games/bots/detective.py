"""What every bot has in common: it knows which cards are still open, asks about those, and accuses when sure."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from games.bots.locksmith import by_way_of_key, key_orders
from games.bots.moving import Routes, Worth
from games.orders.kinds import TurnOrders
from games.rules.cards import Triple
from games.rules.view import SeatView

QUIET_ROOM = 0.6  # the worth of a room that nobody can show, beside 1 for a room that is still open


class Detective:
    """One decision of one bot."""

    may_lock = True

    def __init__(self, view: SeatView, luck: Random, open_cards: Sequence[str]) -> None:
        self.view, self.luck = view, luck
        self.suspects, self.weapons, self.rooms = (
            [card for card in deck if card in open_cards] for deck in view.edition.decks.values()
        )
        self.mine = (*view.hand, *view.table.face_up)  # innocent, and nobody can show them

    @property
    def solved(self) -> bool:
        return len(self.suspects) == len(self.weapons) == len(self.rooms) == 1

    def accusation(self) -> Triple | None:
        return (self.suspects[0], self.weapons[0], self.rooms[0]) if self.solved else None

    def worth(self) -> Worth:
        """What a suggestion in each room would teach. Nothing, where the room itself could be shown again."""
        quiet = QUIET_ROOM if len(self.suspects) > 1 or len(self.weapons) > 1 else 0.0
        return (
            dict.fromkeys(self.view.edition.rooms, 0.0)
            | {card: quiet for card in self.mine if card in self.view.edition.rooms}
            | dict.fromkeys(self.rooms, 1.0 if len(self.rooms) > 1 else quiet)
        )

    def suggestion(self, room: str) -> tuple[str, str] | None:
        return self.luck.choice(self.suspects), self.luck.choice(self.weapons)

    def orders(self) -> TurnOrders:
        view = self.view
        if cards := self.accusation():
            return TurnOrders(accusation=cards, confirmed=True)
        if view.step == "close":
            return TurnOrders(done=True)
        if view.step == "suggest":
            suggestion = self.suggestion(view.place)
            return TurnOrders(suggestion=suggestion, done=not suggestion)
        worth = self.worth()
        if view.options.skeleton_key and (orders := key_orders(view, worth, self.luck, self.may_lock)):
            return orders
        routes = Routes(view, worth)
        if not view.step:
            return self._plan(routes.ranked())
        move = routes.move()
        if move.ways and routes.arrives(move.ways[0]):
            return replace(move, suggestion=self.suggestion(move.ways[0]))
        if move.ways and view.must_roll:
            return move
        if view.options.skeleton_key and move.ways and move.ways[0] not in view.reach:
            move = by_way_of_key(view, worth, move.ways[0]) or move
        return move

    def _plan(self, rooms: list[str]) -> TurnOrders:
        view, suggestion = self.view, self.suggestion(rooms[0])
        # If nobody can show any of three cards that are not its own, they are the answer.
        decisive = bool(suggestion) and {*self.suspects, *self.weapons, *self.rooms} >= {*(suggestion or ()), rooms[0]}
        return TurnOrders(
            ways=tuple(room for room in rooms if room in self.rooms or not decisive),
            round_trip=rooms[0] == view.place,
            suggestion=suggestion,
            accuse_if_undisproved=decisive,
        )
