"""Plans: turn orders sent ahead, which play by themselves when their turns come."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from games.orders import kinds as o
from games.orders.ahead import join_turns
from games.orders.turns import orders_of
from games.play import messages as m
from games.play.answers import Orders
from games.play.attempt import Snag, carry_out
from games.play.live_game import LiveGame, Plan
from games.play.messages import PlayPrompt
from games.play.prompts import AskAfterStanding, AskToChangePlan, AskToGoAhead, AskToStepOut
from games.play.refusals import NoPassageToPlan, NoTurnToEnd
from games.rules.choices import step_of
from games.rules.events import Disproved, Event, Moved, Shown, Suggested
from games.rules.messages import Eliminated, NoKeyInGame, NoSuchSquare
from games.rules.view import SeatView

MOST_TURNS = 3


def as_planned(view: SeatView, orders: o.TurnOrders) -> o.TurnOrders | Snag:
    """One turn of a plan. The view is from where that turn begins."""
    if view.me in view.table.out:
        return Eliminated()
    if (orders.lock or orders.unlock) and not view.options.skeleton_key:
        return NoKeyInGame()
    if not (orders.ways or orders.accusation or orders.lock or orders.unlock):
        return NoTurnToEnd()
    # A plan takes a passage only into a room that it names, wherever the token is summoned meanwhile.
    named = (view.edition.board.passages.get(view.place) if way == o.PASSAGE else way for way in orders.ways)
    ways = tuple(way for way in named if way)
    if orders.ways and not ways:
        return NoPassageToPlan()
    if unknown := [w for w in ways if w not in (o.STAY, o.ROLL) and w not in view.edition.board.neighbours]:
        return NoSuchSquare(unknown[0])
    orders = replace(orders, ways=ways, warned=False)
    if view.me not in view.table.may_stay and (question := must_leave(view, orders)):
        return question
    return orders


def view_after(view: SeatView, orders: o.TurnOrders) -> SeatView:
    """From where that turn is meant to end."""
    board, way = view.edition.board, orders.ways[0] if orders.ways else o.STAY
    return view.looking_ahead(
        board.passages.get(view.place) if way == o.PASSAGE else way if way in board.neighbours else None
    )


def among_turns(snag: Snag, before: Sequence[Orders], after: Sequence[Orders]) -> Snag:
    """A question about one turn holds the others too, so that its answer loses none."""
    if not isinstance(snag, PlayPrompt):
        return snag
    on_yes, draft = (held and join_turns((*before, held, *after)) for held in (snag.on_yes, snag.draft))
    return dataclasses.replace(snag, on_yes=on_yes, draft=draft)


def must_leave(view: SeatView, orders: o.TurnOrders) -> PlayPrompt | None:
    """Offer going out and back to a seat that names only the room it has to leave."""
    if orders.ways != (view.place,) or orders.round_trip or view.place not in view.edition.rooms:
        return None
    return AskToStepOut(view.place, on_yes=orders_of(replace(orders, round_trip=True)))


def play_plan(live: LiveGame, seat: str, plan: Plan) -> LiveGame:
    view = live.game.view(seat)
    live = live.with_control(seat, plan=None)
    if question := reason_to_stop(view, plan, live.controls[seat].manual):
        return live.ask(seat, question)
    if summoned_since(view, plan.walked):
        live = live.tell(seat, m.PlanWentOn(view.place))
    orders = still_useful(view, plan)
    attempt = carry_out(live, seat, orders, "plan")
    live = attempt.live
    if isinstance(attempt.snag, PlayPrompt):
        return live.tell(seat, m.PlanStoppedToAsk()).ask(seat, keeping_later(attempt.snag, plan))
    if attempt.snag:
        return live.tell(seat, m.PlanRefused(attempt.snag, m.WholeTurn(orders, plan.later)))
    return live.with_control(seat, plan=plan.after_turn(attempt.rest, live.game.n))


def keeping_later(question: PlayPrompt, plan: Plan) -> PlayPrompt:
    whole = among_turns(question, (), [*map(orders_of, plan.later)])
    assert isinstance(whole, PlayPrompt)
    return whole


def reason_to_stop(view: SeatView, plan: Plan, manual: bool) -> PlayPrompt | None:
    """A summons, for a seat that minds; or a suggestion that names a card shown since."""
    orders, on_yes = plan.orders, orders_of(*plan.turns)
    if manual and summoned_since(view, plan.walked):
        return AskToGoAhead(plan.says, view.place, summoned=True, on_yes=on_yes)
    rooms = [view.place if way == o.STAY else way for way in orders.ways if way != o.STAY or view.may_stay]
    named = (*orders.suggestion, *rooms[:1]) if orders.suggestion else ()
    wasted = next((card for card in named if card in _learned(view, plan)), None)
    return AskToGoAhead(plan.says, wasted, summoned=False, on_yes=on_yes) if wasted else None


def still_useful(view: SeatView, plan: Plan) -> o.TurnOrders:
    """The next turn, less any second choice of room that has been shown since."""
    orders, learned = plan.orders, _learned(view, plan)
    ways = tuple(way for way in orders.ways if way not in learned)
    return replace(orders, ways=ways) if orders.suggestion and ways else orders


def _learned(view: SeatView, plan: Plan) -> set[str]:
    return {e.card for e in view.events if type(e) is Shown and e.n > plan.made and e.to == view.me}


def summoned_since(view: SeatView, n: int) -> bool:
    return any(type(e) is Moved and e.n > n and e.by == "summons" and e.token == view.me for e in view.events)


def stood_since(events: Sequence[Event], n: int) -> Suggested | None:
    """The latest suggestion after event `n` that nobody could disprove."""
    disproved = False
    for event in reversed(events):
        if event.n <= n:
            break
        if type(event) is Suggested and not disproved:
            return event
        disproved = type(event) is Disproved or (disproved and type(event) is not Suggested)
    return None


def stop_plans(live: LiveGame) -> LiveGame:
    """A suggestion that stands may change everything, so every plan from before it stops."""
    table = live.game.table
    plans = {seat: control.plan for seat, control in live.controls.items() if control.plan and not control.absent}
    stood = stood_since(live.game.events, min(plan.made for plan in plans.values())) if plans else None
    if not stood or table.over:
        return live
    for seat, plan in plans.items():
        if plan.made >= stood.n or plan.orders.accusation == stood.cards:
            continue
        live = live.with_control(seat, plan=None)
        if step_of(table, seat) == "close":  # a yes to our question would be taken for one to accusing
            live = live.tell(seat, m.PlanSetAside(plan.says))
        else:
            live = live.ask(seat, AskAfterStanding(plan.says, stood.seat, on_yes=orders_of(*plan.turns)))
    return live


def one_card_changed(live: LiveGame, view: SeatView, orders: Orders) -> PlayPrompt | None:
    """After "the knife instead": offer the plan with that card in its next turn, rather than ask for the rest again."""
    plan = live.controls[view.me].plan
    if view.step or not plan or not plan.orders.suggestion:
        return None
    match orders:
        case (o.Suggest(suspect, weapon, None, again=False),) if bool(suspect) != bool(weapon):
            cards = (suspect or plan.orders.suggestion[0], weapon or plan.orders.suggestion[1])
            changed = replace(plan.orders, suggestion=cards, confirmed=False, warned=False)
            return AskToChangePlan(*cards, on_yes=orders_of(changed, *plan.later))
    return None
