"""Plans: turn orders sent ahead, which play by themselves when the turn comes."""

from msgspec.structs import replace

from games.orders import kinds as o
from games.orders.turns import orders_of
from games.play import messages as m
from games.play.accusations import second_thoughts
from games.play.attempt import Snag, carry_out
from games.play.live_game import LiveGame, Plan
from games.play.messages import PlayPrompt, WholeTurn
from games.play.prompts import AskToChangePlan, AskToGoAhead, AskToStepOut
from games.play.refusals import NoPassageToPlan, NoTurnToEnd
from games.rules.events import Moved, Shown
from games.rules.messages import Eliminated, NoKeyInGame, NoSuchSquare
from games.rules.view import SeatView


def make_plan(live: LiveGame, seat: str, orders: o.TurnOrders) -> LiveGame | Snag:
    view = live.game.view(seat)
    if seat in view.table.out:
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
    if seat not in view.table.may_stay and (question := must_leave(view, orders)):
        return question
    if second_thoughts(view, orders):
        live = live.tell(seat, m.WillCheckAccusation())
    return live.with_control(seat, plan=Plan(orders, live.game.n, live.game.n))


def must_leave(view: SeatView, orders: o.TurnOrders) -> PlayPrompt | None:
    """Offer going out and back to a seat that names only the room it has to leave."""
    if orders.ways != (view.place,) or orders.round_trip or view.place not in view.edition.rooms:
        return None
    return AskToStepOut(view.place, on_yes=orders_of(replace(orders, round_trip=True)))


def play_plan(live: LiveGame, seat: str, plan: Plan) -> LiveGame:
    view, orders = live.game.view(seat), plan.orders
    live = live.with_control(seat, plan=None)
    if _summoned_since(view, plan.walked):
        if live.controls[seat].manual:
            return _stop(live, seat, orders, view.place, summoned=True)
        live = live.tell(seat, m.PlanWentOn(view.place))
    learned = {e.card for e in view.events if isinstance(e, Shown) and e.to == seat and e.n > plan.made}
    if orders.suggestion:
        rooms = [view.place if way == o.STAY else way for way in orders.ways if way != o.STAY or view.may_stay]
        if wasted := [card for card in (*orders.suggestion, *rooms[:1]) if card in learned]:
            return _stop(live, seat, orders, wasted[0], summoned=False)
        orders = replace(orders, ways=tuple(way for way in orders.ways if way not in learned))

    attempt = carry_out(live, seat, orders, "plan")
    live = attempt.live
    if isinstance(attempt.snag, PlayPrompt):
        return live.tell(seat, m.PlanStoppedToAsk()).ask(seat, attempt.snag)
    if attempt.snag:
        return live.tell(seat, m.PlanRefused(attempt.snag, WholeTurn(orders)))
    return live.with_control(seat, plan=attempt.rest and Plan(attempt.rest, plan.made, live.game.n))


def _summoned_since(view: SeatView, n: int) -> bool:
    return any(isinstance(e, Moved) and e.by == "summons" and e.token == view.me and e.n > n for e in view.events)


def _stop(live: LiveGame, seat: str, orders: o.TurnOrders, card: str, summoned: bool) -> LiveGame:
    return live.ask(seat, AskToGoAhead(WholeTurn(orders), card, summoned, on_yes=orders_of(orders)))


def one_card_changed(live: LiveGame, view: SeatView, orders: tuple[o.Order, ...]) -> PlayPrompt | None:
    """After "the knife instead": offer the plan with that card in it, rather than ask for the rest again."""
    plan = live.controls[view.me].plan
    if view.step or not plan or not plan.orders.suggestion:
        return None
    match orders:
        case (o.Suggest(suspect, weapon, None, again=False),) if bool(suspect) != bool(weapon):
            cards = (suspect or plan.orders.suggestion[0], weapon or plan.orders.suggestion[1])
            changed = replace(plan.orders, suggestion=cards, confirmed=False, warned=False)
            return AskToChangePlan(*cards, on_yes=orders_of(changed))
    return None
