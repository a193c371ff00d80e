"""From the ways that a player named to the one move that serves them best."""

from games.orders.kinds import PASSAGE, ROLL, STAY, TurnOrders
from games.play.refusals import OnlyOtherRooms
from games.rules import choices
from games.rules.actions import Roll, Stay, TakePassage, Walk
from games.rules.messages import BoxedIn
from games.rules.movement import movement_of
from games.rules.objections import objection, out_of_reach
from games.rules.view import SeatView
from games.words import Reason

Move = Roll | Stay | TakePassage | Walk


def goals(view: SeatView, orders: TurnOrders) -> tuple[str, ...]:
    """The named rooms that can be headed for."""
    shut = choices.barred(view.table, view.me) | (set() if orders.round_trip else {view.place})
    return tuple(way for way in orders.ways if way in view.edition.rooms and way not in shut)


def choose_move(view: SeatView, orders: TurnOrders) -> Move | Reason:
    """The first way that is possible this turn, else a walk towards the first room. After a Roll, ask again."""
    for way in orders.ways:
        if move := _direct(view, way):
            return move
    rooms = goals(view, orders)
    if not rooms:
        return _why_not(view, orders.ways[0])
    if view.boxed_in:
        return BoxedIn()
    return Roll(view.me) if view.must_roll else _towards(view, rooms[0])


def _direct(view: SeatView, way: str) -> Move | None:
    if way in (STAY, view.place):
        return Stay(view.me) if view.may_stay else None
    if way in (PASSAGE, view.passage):
        return TakePassage(view.me) if view.passage else None
    if not view.must_roll:
        return Walk(view.me, way) if way in view.reach else None
    steps = view.edition.board.distances(view.place, choices.blocked(view.table, view.me))
    within_a_roll = way in steps and steps[way] <= movement_of(view.options).longest
    return Roll(view.me) if within_a_roll or (way == ROLL and steps) else None


def _towards(view: SeatView, room: str) -> Walk | Reason:
    table, board = view.table, view.edition.board
    squares = [place for place in view.reach if place in board.squares]
    if not squares:
        return OnlyOtherRooms(tuple(view.reach))
    # Only the tokens that will never walk away are worth a detour.
    fixed = board.squares.intersection(at for token, at in table.tokens.items() if token not in table.in_play)
    around, straight = board.distances(room, fixed), board.distances(room)
    far = len(board.squares)
    return Walk(view.me, min(squares, key=lambda square: (around.get(square, far), straight.get(square, far))))


def _why_not(view: SeatView, way: str) -> Reason:
    means: dict[str, Move] = {STAY: Stay(view.me), PASSAGE: TakePassage(view.me), ROLL: Roll(view.me)}
    if way in means and (refusal := objection(view.table, view.hand, means[way])):
        return refusal
    if way == view.place and view.me in view.table.may_stay:
        return _why_not(view, STAY)
    return out_of_reach(view.table, view.me, way)
