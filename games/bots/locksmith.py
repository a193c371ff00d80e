"""What a bot does about the skeleton key."""

from random import Random

from games.bots.moving import Worth
from games.orders.kinds import ROLL, TurnOrders
from games.rules.extras.skeleton_key import MOST_LOCKED
from games.rules.view import SeatView

MISCHIEF = 0.5  # the chance, each time it is asked, that a bot with the key locks a room that it has no use for
WORTH_FETCHING = 1.5  # times better than any open room
SIDESTEP = 2  # steps that a bot goes out of its way to pick up a key that it does not need yet


def key_orders(view: SeatView, worth: Worth, luck: Random, may_lock: bool) -> TurnOrders | None:
    """Orders to use or fetch the key, if that comes before any other move."""
    table = view.table
    wanted = max(view.edition.in_order(table.locked), key=worth.__getitem__, default=None)
    if table.key_holder != view.me:
        best_open = max((value for room, value in worth.items() if room not in table.locked), default=0)
        return _fetch(view) if wanted and worth[wanted] > WORTH_FETCHING * best_open else None
    if wanted and worth[wanted]:
        return TurnOrders(unlock=wanted)
    taken = table.locked | {table.tokens[seat] for seat in table.seats}
    spare = [room for room in view.edition.rooms if not worth[room] and room not in taken]
    if may_lock and spare and len(table.locked) < MOST_LOCKED and luck.random() < MISCHIEF:
        return TurnOrders(lock=luck.choice(spare))
    return None


def by_way_of_key(view: SeatView, worth: Worth, room: str) -> TurnOrders | None:
    """For a walk towards the room that ends in a corridor anyway: end it where the key can be picked up."""
    board, far = view.edition.board, len(view.edition.board.squares)
    if view.table.key_holder or board.beside_staircase.isdisjoint(view.reach):
        return None
    steps = {square: board.distances(room).get(square, far) for square in view.reach if square in board.squares}
    beside = min((square for square in steps if square in board.beside_staircase), key=steps.__getitem__)
    needed = any(worth[locked] for locked in view.table.locked)
    return TurnOrders(ways=(beside,)) if needed or steps[beside] <= min(steps.values()) + SIDESTEP else None


def _fetch(view: SeatView) -> TurnOrders | None:
    """Walk to the staircase, even while another has the key: it comes back within three turns."""
    board = view.edition.board
    if view.boxed_in:
        return None
    if view.must_roll:
        return TurnOrders(ways=(ROLL,))

    def steps_to_key(square: str) -> int:
        steps = {**board.distances(square), square: 0}
        return min(steps.get(beside, len(board.squares)) for beside in board.beside_staircase)

    if view.step:
        squares = [place for place in view.reach if place in board.squares]
        return TurnOrders(ways=(min(squares, key=steps_to_key),)) if squares else None
    # A plan cannot head for a square. If this one is out of reach, the plan stops and the player is asked.
    nearest = next((place for place in board.distances(view.place) if place in board.beside_staircase), None)
    return TurnOrders(ways=(nearest,)) if nearest else None
