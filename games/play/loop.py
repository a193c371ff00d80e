"""Everything that plays by itself: default cards, plans, bots and stand-ins."""

from random import Random

from msgspec.structs import replace

from games import bots
from games.orders.kinds import TurnOrders
from games.play.carrying import carry_out
from games.play.plans import play_plan
from games.play.sitting import Cause, Sitting
from games.rules import chance
from games.rules.choices import step_of
from games.rules.table import Debt


def advance(sitting: Sitting, limit: int) -> Sitting:
    """Play on until a person is needed, or for `limit` steps."""
    for _ in range(limit):
        if not plays_on(sitting):
            break
        sitting = _step(sitting)
    return sitting


def plays_on(sitting: Sitting) -> bool:
    """Whether something is left that needs no person."""
    table = sitting.game.table
    if table.over or sitting.asleep:
        return False
    chair, step = sitting.chairs[table.turn.seat], step_of(table, table.turn.seat)
    return bool(_automatic_debt(sitting) or (step and (chair.bot or chair.absent)) or (step == "move" and chair.plan))


def stand_in(sitting: Sitting, seat: str) -> Sitting:
    """Play the rest of the seat's turn for it."""
    turn = sitting.game.table.turn.number
    while sitting.game.table.turn.number == turn and step_of(sitting.game.table, seat):
        orders = bots.stand_in(sitting.game.view(seat), _luck(sitting, seat), sitting.chairs[seat].manual)
        sitting = _obey(sitting, seat, replace(orders, done=orders.done or bool(orders.suggestion)), "stand_in")
    return sitting


def _automatic_debt(sitting: Sitting) -> Debt | None:
    return next((debt for debt in sitting.game.table.debts if sitting.shows_by_itself(debt.holder)), None)


def _step(sitting: Sitting) -> Sitting:
    if debt := _automatic_debt(sitting):
        return sitting.show_default(debt)
    table = sitting.game.table
    seat = table.turn.seat
    chair = sitting.chairs[seat]
    if chair.bot:
        return _obey(sitting, seat, bots.decide(chair.bot, sitting.game.view(seat), _luck(sitting, seat)), "bot")
    if chair.plan and step_of(table, seat) == "move":
        return play_plan(sitting, seat, chair.plan)
    return stand_in(sitting, seat)


def _obey(sitting: Sitting, seat: str, orders: TurnOrders, cause: Cause) -> Sitting:
    attempt = carry_out(sitting, seat, orders, cause)
    if attempt.snag and attempt.snag.code == "only_other_rooms":
        forced = replace(orders, lock=None, unlock=None, ways=tuple(attempt.sitting.game.view(seat).reach))
        attempt = carry_out(attempt.sitting, seat, forced, cause)
    if attempt.snag or attempt.sitting.game.n == sitting.game.n:
        raise AssertionError(f"a {cause}'s orders did nothing: {attempt.snag and attempt.snag.code}")
    return attempt.sitting


def _luck(sitting: Sitting, seat: str) -> Random:
    return Random(chance.draw(sitting.game.deal.seed, f"luck:{seat}:{sitting.game.n}"))
