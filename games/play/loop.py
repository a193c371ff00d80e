"""Everything that plays by itself: default cards, plans, bots and stand-ins."""

from random import Random

from msgspec.structs import replace

from games import bots
from games.orders.kinds import TurnOrders
from games.play.attempt import carry_out
from games.play.live_game import Cause, LiveGame
from games.play.plans import play_plan, stop_plans
from games.rules import chance
from games.rules.choices import step_of
from games.rules.table import Debt


def advance(live: LiveGame, limit: int) -> LiveGame:
    """Play on until a person is needed, or for `limit` steps."""
    live = stop_plans(live)
    for _ in range(limit):
        if not plays_on(live):
            break
        live = stop_plans(_step(live))
    return live


def plays_on(live: LiveGame) -> bool:
    """Whether something is left that needs no person."""
    table = live.game.table
    if table.over or live.asleep:
        return False
    control, step = live.controls[table.turn.seat], step_of(table, table.turn.seat)
    return bool(
        _automatic_debt(live) or (step and (control.bot or control.absent)) or (step == "move" and control.plan)
    )


def stand_in(live: LiveGame, seat: str) -> LiveGame:
    """Play the rest of the seat's turn for it."""
    turn = live.game.table.turn.number
    while live.game.table.turn.number == turn and step_of(live.game.table, seat):
        orders = bots.stand_in(live.game.view(seat), _luck(live, seat), live.controls[seat].manual)
        live = _obey(live, seat, replace(orders, done=orders.done or bool(orders.suggestion)), "stand_in")
    return live


def _automatic_debt(live: LiveGame) -> Debt | None:
    return next((debt for debt in live.game.table.debts if live.shows_by_itself(debt.holder)), None)


def _step(live: LiveGame) -> LiveGame:
    if debt := _automatic_debt(live):
        return live.show_default(debt)
    table = live.game.table
    seat = table.turn.seat
    control = live.controls[seat]
    if control.bot:
        return _obey(live, seat, bots.decide(control.bot, live.game.view(seat), _luck(live, seat)), "bot")
    if control.plan and step_of(table, seat) == "move":
        return play_plan(live, seat, control.plan)
    return stand_in(live, seat)


def _obey(live: LiveGame, seat: str, orders: TurnOrders, cause: Cause) -> LiveGame:
    attempt = carry_out(live, seat, orders, cause)
    if attempt.snag and attempt.snag.code == "only_other_rooms":
        forced = replace(orders, lock=None, unlock=None, ways=tuple(attempt.live.game.view(seat).reach))
        attempt = carry_out(attempt.live, seat, forced, cause)
    if attempt.snag or attempt.live.game.n == live.game.n:
        raise AssertionError(f"a {cause}'s orders did nothing: {attempt.snag and attempt.snag.code}")
    return attempt.live


def _luck(live: LiveGame, seat: str) -> Random:
    return Random(chance.draw(live.game.deal.seed, f"luck:{seat}:{live.game.n}"))
