"""Follow one person's orders for play, whole or not at all."""

import msgspec
from msgspec.structs import replace

from games.orders import kinds as o
from games.orders.turns import describe
from games.play.accusing import second_thoughts, standing_suggestion
from games.play.answering import Orders, with_draft, with_yes
from games.play.carrying import Snag, carry_out
from games.play.intent import TURN_ORDERS, turn_orders
from games.play.plans import make_plan, must_leave, one_card_changed
from games.play.showing import showings, sort_mentions, which_card
from games.play.sitting import Plan, Question, Sitting
from games.play.stale import already_shown, staleness
from games.rules import choices
from games.rules.actions import LookInEnvelope, ShowCard
from games.rules.events import Rolled
from games.rules.objections import GAME_OVER, objection
from games.rules.refusal import Refusal
from games.rules.view import SeatView

CROSSED = Refusal("crossed", "You wrote that before your current plan, so the newer one stands.")
ACCUSE_OR_END = Refusal("accuse_or_end", "I need the word itself: ACCUSE to accuse, or DONE to end your turn.")


class Context(msgspec.Struct, frozen=True, kw_only=True):
    """What the orders answer."""

    as_of: int | None = None  # the last event that the mail or page knew; None is never stale
    asked: Question | None = None  # in that very mail or page
    draft: Orders = ()
    crossed: bool = False  # written before the plan that is in force


class Outcome(msgspec.Struct, frozen=True):
    sitting: Sitting
    understood: tuple[str, ...] = ()
    snag: Snag | None = None  # with one, nothing was played, save perhaps a roll
    answered: bool = False  # the orders said yes to our question, or completed its draft


def follow(sitting: Sitting, seat: str, orders: Orders, context: Context) -> Outcome:
    view = sitting.game.view(seat)
    if view.table.over:
        return Outcome(sitting, snag=GAME_OVER)
    if view.step == "close" and not context.asked and orders in ((o.No(),), (o.Confirm(),)):
        return _accuse_or_end(sitting, view, orders == (o.No(),), context)
    if orders == (o.No(),):
        return Outcome(sitting.tell(seat, "Very well: nothing was played."))
    meant = with_yes(tuple(order for order in orders if order != o.No()), context.asked)
    if isinstance(meant, Refusal):
        return Outcome(sitting, snag=meant)
    meant = with_draft(meant, context.draft, view.edition)
    return replace(_follow(sitting, view, meant, context), answered=not set(meant).issubset(orders))


def _accuse_or_end(sitting: Sitting, view: SeatView, no: bool, context: Context) -> Outcome:
    """A yes or a no to "Will you accuse now, or end your turn?". Neither may throw away the game."""
    stood = standing_suggestion(view)
    if no and stood and not view.cleared.isdisjoint(stood):
        return _follow(sitting, view, (o.Done(),), context)
    return Outcome(sitting, snag=ACCUSE_OR_END)


def _follow(sitting: Sitting, view: SeatView, meant: Orders, context: Context) -> Outcome:
    names = sitting.names
    if context.as_of is not None and (late := already_shown(sitting, view, meant, context.as_of)):
        return Outcome(sitting, snag=late)
    if meant == (o.Pass(),) and view.owed and not view.step:
        return Outcome(sitting, snag=which_card(view, view.owed[0], names))
    clear = sort_mentions(view, meant, names)
    if isinstance(clear, Question):
        return Outcome(sitting, snag=clear)
    if context.as_of is not None and (late := staleness(sitting, view, clear, context.as_of)):
        return Outcome(sitting, snag=late)
    shows = showings(view, clear, names)
    if not isinstance(shows, tuple):
        return Outcome(sitting, snag=shows)

    if question := one_card_changed(sitting, view, clear):
        return Outcome(sitting, snag=question)

    outcome = _follow_turn(sitting, view, clear, context)
    if outcome.snag:
        return outcome
    return _settle(sitting, outcome, view, shows)


def _follow_turn(sitting: Sitting, view: SeatView, orders: Orders, context: Context) -> Outcome:
    """Everything but the cards shown, which wait until nothing can be refused any more."""
    seat, before = view.me, sitting
    understood: list[str] = []
    if o.Peek() in orders:
        peeked = sitting.act(LookInEnvelope(seat), "person")
        if isinstance(peeked, Refusal):
            return Outcome(before, snag=peeked)
        sitting = peeked
        understood.append("look in the envelope")
    if o.Cancel() in orders:
        if context.crossed:
            return Outcome(before, snag=CROSSED)
        had_one = sitting.chairs[seat].plan
        sitting = sitting.with_chair(seat, plan=None).tell(
            seat, "Your plan is dropped." if had_one else "You had no plan."
        )

    now, later = _now_and_later(view, tuple(order for order in orders if isinstance(order, (*TURN_ORDERS, o.Confirm))))
    for part, planning in ((now, False), (later, True)):
        if not any(isinstance(order, TURN_ORDERS) for order in part):
            continue
        turn = turn_orders(view, part, planning)
        if not isinstance(turn, o.TurnOrders):
            return Outcome(before, snag=turn)
        if planning:
            planned = CROSSED if context.crossed else make_plan(sitting, seat, turn)
            if not isinstance(planned, Sitting):
                return Outcome(before, snag=planned)
            sitting = planned
            understood.append(f"next turn, {describe(turn, view.edition)}")
            continue
        outcome = _play_now(sitting, view, turn)
        if outcome.snag:
            return outcome if _has_rolled(before, outcome.sitting) else replace(outcome, sitting=before)
        sitting = outcome.sitting
        understood.append(describe(turn, view.edition))
    return Outcome(sitting, tuple(understood))


def _now_and_later(view: SeatView, orders: Orders) -> tuple[Orders, Orders]:
    """Split into orders for the turn under way and a plan for the next."""
    turn = view.table.turn
    awaiting_card = turn.seat == view.me and not turn.over and not view.step
    if (view.step in ("suggest", "close") or awaiting_card) and orders[:1] == (o.Done(),):
        return orders[:1], orders[1:]
    if view.step or (awaiting_card and not any(isinstance(order, o.Go | o.Suggest) for order in orders)):
        return orders, ()
    return (), orders


def _play_now(sitting: Sitting, view: SeatView, turn: o.TurnOrders) -> Outcome:
    seat = view.me
    must_go = view.step == "move" and seat not in view.table.may_stay and not view.boxed_in
    if question := (must_go and must_leave(view, turn)) or (view.step and second_thoughts(view, turn)):
        return Outcome(sitting, snag=question)
    attempt = carry_out(sitting, seat, turn, "person")
    after = attempt.sitting
    if attempt.snag and _has_rolled(sitting, after) and isinstance(attempt.snag, Refusal):
        return Outcome(after, snag=replace(attempt.snag, message=f"{attempt.snag.message} Your roll stands."))
    if attempt.snag:
        return Outcome(after, snag=attempt.snag)
    if attempt.rest:
        after = after.with_chair(seat, plan=Plan(attempt.rest, sitting.game.n, after.game.n))
        after = after.tell(seat, _not_there_yet(view, after.game.view(seat), attempt.rest))
    elif (
        turn.suggestion
        and after.game.view(seat).step == "move"
        and after.game.table.turn.number == view.table.turn.number
    ):
        after = after.ask(seat, Question("incomplete", "In which room?", draft=(o.Suggest(*turn.suggestion),)))
    return Outcome(after)


def _not_there_yet(before: SeatView, after: SeatView, rest: o.TurnOrders) -> str:
    if not rest.ways or rest.ways[0] == after.place:
        return "You had too few points left for the rest, so it is your plan for next turn."
    room, edition = rest.ways[0], before.edition
    steps = edition.board.distances(before.place, choices.blocked(before.table, before.me)).get(room)
    if room == before.place:
        why = f"You have stepped out of {edition.the(room)}"
    elif steps is None:
        why = f"Other tokens blocked the way into {edition.the(room)}"
    else:
        why = f"It was {steps} steps to {edition.the(room)}, too far for one turn"
    return f"{why}, so your plan takes you on from {after.place}."


def _has_rolled(before: Sitting, after: Sitting) -> bool:
    return any(isinstance(event, Rolled) for event in after.game.events[len(before.game.events) :])


def _settle(before: Sitting, outcome: Outcome, view: SeatView, shows: tuple[ShowCard, ...]) -> Outcome:
    """Show the chosen cards; and the default ones, if the seat has played its turn without choosing."""
    sitting, understood = outcome.sitting, list(outcome.understood)
    played = view.step and any(not isinstance(e, Rolled) for e in sitting.game.events[len(before.game.events) :])
    for show in reversed(shows):
        if not objection(sitting.game.table, view.hand, show):  # winning drops what is owed
            sitting = sitting.must(show, "person")
            understood.insert(0, f"show {view.edition.the(show.card)} to {sitting.names[show.to]}")
    for debt in sitting.game.view(view.me).owed if played else ():
        sitting = sitting.show_default(debt)
    return Outcome(sitting, tuple(understood))
