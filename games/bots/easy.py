"""The easy bot ticks off what it is shown, and what its own undisproved suggestions prove."""

from random import Random

from games.orders.kinds import STAY, TurnOrders
from games.rules.view import SeatView


def decide(view: SeatView, luck: Random, may_accuse: bool = True, may_suggest: bool = True) -> TurnOrders:
    proven = {c for i in view.inquiries if i.seat == view.me and not i.disprover for c in i.cards} - view.cleared
    suspects, weapons, rooms = (
        [c for c in deck if c in proven] or [c for c in deck if c not in view.cleared]
        for deck in view.edition.decks.values()
    )
    if may_accuse and len(suspects) == len(weapons) == len(rooms) == 1:
        return TurnOrders(accusation=(suspects[0], weapons[0], rooms[0]), confirmed=True)
    if view.step == "close":
        return TurnOrders(done=True)
    suggestion = (luck.choice(suspects), luck.choice(weapons)) if may_suggest else None
    if view.step == "suggest":
        return TurnOrders(suggestion=suggestion, done=not suggestion)
    if len(rooms) == 1:
        rooms += [c for c in view.hand if c in view.edition.rooms]
    if view.may_stay and view.place in rooms:
        return TurnOrders(ways=(STAY,), suggestion=suggestion)
    if view.boxed_in:
        return TurnOrders(done=True)
    steps = view.edition.board.distances(view.place)
    rooms = [r for r in rooms if r != view.place] or [r for r in view.edition.rooms if r != view.place]
    rooms.sort(key=lambda r: 0 if r == view.passage else steps[r])
    if view.must_roll and rooms[0] != view.passage:
        return TurnOrders(ways=("roll",))
    return TurnOrders(ways=tuple(rooms), suggestion=suggestion)
