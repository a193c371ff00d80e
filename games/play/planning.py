"""From the turns that a message sends ahead to the seat's plan."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.orders import kinds as o
from games.play import messages as m
from games.play.accusations import second_thoughts
from games.play.answers import Orders
from games.play.attempt import Snag
from games.play.intent import turn_orders
from games.play.live_game import LiveGame, Plan
from games.play.plans import among_turns, as_planned, view_after
from games.play.refusals import NothingAfterAccusing
from games.rules.view import SeatView

Turns = tuple[o.TurnOrders, ...]


def turns_ahead(view: SeatView, parts: Sequence[Orders], first: int, earlier: Turns) -> Turns | Snag:
    """The turns of `parts` from `first` on, which follow the `earlier` ones. Each starts where the last ends."""
    turns = [*earlier]
    for turn in earlier:
        view = view_after(view, turn)
    for at, part in enumerate(parts[first:], first):
        if turns and turns[-1].accusation:
            return NothingAfterAccusing()
        meant = turn_orders(view, _as_before(part, turns[-1]) if turns else part, planning=True)
        planned = as_planned(view, meant) if isinstance(meant, o.TurnOrders) else meant
        if not isinstance(planned, o.TurnOrders):
            return among_turns(planned, parts[:at], parts[at + 1 :])
        if view.planning and isinstance(meant, o.TurnOrders):
            planned = replace(planned, warned=meant.warned)  # nobody is asked again as the round plays
        if view.planning and (doubt := second_thoughts(view, planned)):
            return among_turns(doubt, parts[:at], parts[at + 1 :])
        turns.append(planned)
        view = view_after(view, planned)
    return tuple(turns[len(earlier) :])


def _as_before(part: Orders, last: o.TurnOrders) -> Orders:
    """In a later turn, "same again" means the suggestion of the turn before."""
    suspect, weapon = last.suggestion or (None, None)
    return tuple(
        o.Suggest(order.suspect or suspect, order.weapon or weapon, order.room)
        if isinstance(order, o.Suggest) and order.again and suspect
        else order
        for order in part
    )


def with_plan(live: LiveGame, seat: str, turns: Turns, kept: Plan | None, made: int) -> LiveGame:
    """Those turns as the seat's plan, after those of the plan that is `kept`."""
    if any(turn.accusation and second_thoughts(live.view(seat), turn) for turn in turns):
        live = live.tell(seat, m.WillCheckAccusation())
    plan = replace(kept, later=kept.later + turns) if kept else Plan(turns[0], made, live.game.n, turns[1:])
    return live.with_control(seat, plan=plan)
