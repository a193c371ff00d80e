"""Everything that plays by itself: default cards, plans, bots and stand-ins."""

from random import Random

from msgspec.structs import replace

from games import bots
from games.orders.kinds import TurnOrders
from games.play import rounds
from games.play.attempt import carry_out
from games.play.live_game import Cause, LiveGame
from games.play.messages import StandInFinished, WholeTurn
from games.play.plans import play_plan, still_useful, stop_plans
from games.rules import chance
from games.rules.choices import step_of
from games.rules.table import Debt
from games.words import Reason


def advance(live: LiveGame, limit: int) -> LiveGame:
    """Play on until a person is needed, or for `limit` steps."""
    live = _look_over_plans(live)
    for _ in range(limit):
        if not plays_on(live):
            break
        live = _look_over_plans(_step(live))
    return live


def _look_over_plans(live: LiveGame) -> LiveGame:
    live = stop_plans(live)
    return live if _automatic_debt(live) else rounds.check_plans(live)


def plays_on(live: LiveGame) -> bool:
    """Whether something is left that needs no person."""
    table = live.game.table
    if table.over or live.asleep:
        return False
    control, step = live.controls[table.turn.seat], step_of(table, table.turn.seat)
    if table.options.in_rounds and step == "move":
        return bool(_automatic_debt(live)) or rounds.is_under_way(live) or not rounds.missing(live)
    return bool(
        _automatic_debt(live) or (step and (control.bot or control.absent)) or (step == "move" and control.plan)
    )


def stand_in(live: LiveGame, seat: str, leaves_accusing: bool = False) -> LiveGame:
    """Play the rest of the seat's turn for it. With `leaves_accusing`, a suggestion that stands is left to the seat."""
    turn = live.game.table.turn.number
    while live.game.table.turn.number == turn and step_of(live.game.table, seat):
        orders = bots.stand_in(live.game.view(seat), _luck(live, seat), live.controls[seat].manual)
        if leaves_accusing and step_of(live.game.table, seat) == "close" and live.game.table.turn.suggestion:
            break
        done = not leaves_accusing if orders.suggestion else orders.done
        live = _obey(live, seat, replace(orders, done=done), "stand_in")
    return live


def _automatic_debt(live: LiveGame) -> Debt | None:
    return next((debt for debt in live.game.table.debts if live.shows_by_itself(debt.holder)), None)


def _step(live: LiveGame) -> LiveGame:
    if debt := _automatic_debt(live):
        return live.show_default(debt)
    table = live.game.table
    seat = table.turn.seat
    control = live.controls[seat]
    if rounds.is_open(live):
        return rounds.release(live)
    if table.options.in_rounds and not control.bot and step_of(table, seat) == "move":
        return _turn_in_a_round(live, seat)
    if control.bot:
        return _obey(live, seat, bots.decide(control.bot, live.game.view(seat), _luck(live, seat)), "bot")
    if control.plan and step_of(table, seat) == "move":
        return play_plan(live, seat, control.plan)
    return stand_in(live, seat)


def _turn_in_a_round(live: LiveGame, seat: str) -> LiveGame:
    """The plan as far as it goes, and the stand-in for the rest. Only the chance to accuse is waited for."""
    control, turn = live.controls[seat], live.game.table.turn.number
    if plan := control.plan:
        orders = still_useful(live.game.view(seat), plan)
        attempt = carry_out(live, seat, replace(orders, done=orders.done and not orders.suggestion), "plan")
        live = attempt.live.with_control(seat, plan=plan.after_turn(attempt.rest, attempt.live.game.n))
        table = live.game.table
        if table.over or table.turn.number != turn or table.turn.suggestion:
            return live
        reason = attempt.snag if isinstance(attempt.snag, Reason) else None
        live = live.tell(seat, StandInFinished(WholeTurn(orders), reason))
    return stand_in(live, seat, leaves_accusing=not control.absent)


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
