"""Follow one person's orders for play, whole or not at all."""

import msgspec
from msgspec.structs import replace

from games.orders import kinds as o
from games.play.accusations import second_thoughts, standing_suggestion
from games.play.answers import Orders, with_draft, with_yes
from games.play.attempt import Snag, carry_out
from games.play.cards_owed import showings, sort_mentions, which_card
from games.play.intent import TURN_ORDERS, turn_orders
from games.play.live_game import LiveGame, Plan
from games.play.messages import Planned, PlayPrompt, VerbatimPrompt, WholeTurn
from games.play.plans import make_plan, must_leave, one_card_changed
from games.play.stale import already_shown, staleness
from games.rules import choices
from games.rules.actions import LookInEnvelope, ShowCard
from games.rules.events import Rolled
from games.rules.objections import GAME_OVER, objection
from games.rules.refusal import Refusal
from games.rules.view import SeatView
from games.words import Reason

CROSSED = Refusal("crossed", "You wrote that before your current plan, so the newer one stands.")
ACCUSE_OR_END = Refusal("accuse_or_end", "I need the word itself: ACCUSE to accuse, or DONE to end your turn.")


class Context(msgspec.Struct, frozen=True, kw_only=True):
    """What the orders answer."""

    as_of: int | None = None  # the last event that the mail or page knew; None is never stale
    asked: PlayPrompt | None = None  # in that very mail or page
    draft: Orders = ()
    crossed: bool = False  # written before the plan that is in force


class Outcome(msgspec.Struct, frozen=True):
    live: LiveGame
    understood: tuple[str, ...] = ()
    snag: Snag | None = None  # with one, nothing was played, save perhaps a roll
    answered: bool = False  # the orders said yes to our question, or completed its draft


def follow(live: LiveGame, seat: str, orders: Orders, context: Context) -> Outcome:
    view = live.game.view(seat)
    if view.table.over:
        return Outcome(live, snag=GAME_OVER)
    if view.step == "close" and not context.asked and orders in ((o.No(),), (o.Confirm(),)):
        return _accuse_or_end(live, view, orders == (o.No(),), context)
    if orders == (o.No(),):
        return Outcome(live.tell(seat, "Very well: nothing was played."))
    meant = with_yes(tuple(order for order in orders if order != o.No()), context.asked)
    if isinstance(meant, Reason):
        return Outcome(live, snag=meant)
    meant = with_draft(meant, context.draft, view.edition)
    return replace(_follow(live, view, meant, context), answered=not set(meant).issubset(orders))


def _accuse_or_end(live: LiveGame, view: SeatView, no: bool, context: Context) -> Outcome:
    """A yes or a no to "Will you accuse now, or end your turn?". Neither may throw away the game."""
    stood = standing_suggestion(view)
    if no and stood and not view.cleared.isdisjoint(stood):
        return _follow(live, view, (o.Done(),), context)
    return Outcome(live, snag=ACCUSE_OR_END)


def _follow(live: LiveGame, view: SeatView, meant: Orders, context: Context) -> Outcome:
    names = live.names
    if context.as_of is not None and (late := already_shown(live, view, meant, context.as_of)):
        return Outcome(live, snag=late)
    if meant == (o.Pass(),) and view.owed and not view.step:
        return Outcome(live, snag=which_card(view, view.owed[0], names))
    clear = sort_mentions(view, meant, names)
    if isinstance(clear, PlayPrompt):
        return Outcome(live, snag=clear)
    if context.as_of is not None and (late := staleness(live, view, clear, context.as_of)):
        return Outcome(live, snag=late)
    shows = showings(view, clear, names)
    if not isinstance(shows, tuple):
        return Outcome(live, snag=shows)

    if question := one_card_changed(live, view, clear):
        return Outcome(live, snag=question)

    outcome = _follow_turn(live, view, clear, context)
    if outcome.snag:
        return outcome
    return _settle(live, outcome, view, shows)


def _follow_turn(live: LiveGame, view: SeatView, orders: Orders, context: Context) -> Outcome:
    """Everything but the cards shown, which wait until nothing can be refused any more."""
    seat, before = view.me, live
    understood: list[str] = []
    if o.Peek() in orders:
        peeked = live.act(LookInEnvelope(seat), "person")
        if isinstance(peeked, Reason):
            return Outcome(before, snag=peeked)
        live = peeked
        understood.append("look in the envelope")
    if o.Cancel() in orders:
        if context.crossed:
            return Outcome(before, snag=CROSSED)
        had_one = live.controls[seat].plan
        live = live.with_control(seat, plan=None).tell(seat, "Your plan is dropped." if had_one else "You had no plan.")

    now, later = _now_and_later(view, tuple(order for order in orders if isinstance(order, (*TURN_ORDERS, o.Confirm))))
    for part, planning in ((now, False), (later, True)):
        if not any(isinstance(order, TURN_ORDERS) for order in part):
            continue
        turn = turn_orders(view, part, planning)
        if not isinstance(turn, o.TurnOrders):
            return Outcome(before, snag=turn)
        if planning:
            planned = CROSSED if context.crossed else make_plan(live, seat, turn)
            if not isinstance(planned, LiveGame):
                return Outcome(before, snag=planned)
            live = planned
            understood.append(Planned(WholeTurn(turn)))
            continue
        outcome = _play_now(live, view, turn)
        if outcome.snag:
            return outcome if _has_rolled(before, outcome.live) else replace(outcome, live=before)
        live = outcome.live
        understood.append(WholeTurn(turn))
    return Outcome(live, tuple(understood))


def _now_and_later(view: SeatView, orders: Orders) -> tuple[Orders, Orders]:
    """Split into orders for the turn under way and a plan for the next."""
    turn = view.table.turn
    awaiting_card = turn.seat == view.me and not turn.over and not view.step
    if (view.step in ("suggest", "close") or awaiting_card) and orders[:1] == (o.Done(),):
        return orders[:1], orders[1:]
    if view.step or (awaiting_card and not any(isinstance(order, o.Go | o.Suggest) for order in orders)):
        return orders, ()
    return (), orders


def _play_now(live: LiveGame, view: SeatView, turn: o.TurnOrders) -> Outcome:
    seat = view.me
    must_go = view.step == "move" and seat not in view.table.may_stay and not view.boxed_in
    if question := (must_go and must_leave(view, turn)) or (view.step and second_thoughts(view, turn)):
        return Outcome(live, snag=question)
    attempt = carry_out(live, seat, turn, "person")
    after = attempt.live
    if attempt.snag and _has_rolled(live, after) and isinstance(attempt.snag, Reason):
        return Outcome(after, snag=Refusal(attempt.snag.code, f"{attempt.snag.message} Your roll stands."))
    if attempt.snag:
        return Outcome(after, snag=attempt.snag)
    if attempt.rest:
        after = after.with_control(seat, plan=Plan(attempt.rest, live.game.n, after.game.n))
        after = after.tell(seat, _not_there_yet(view, after.game.view(seat), attempt.rest))
    elif (
        turn.suggestion
        and after.game.view(seat).step == "move"
        and after.game.table.turn.number == view.table.turn.number
    ):
        after = after.ask(seat, VerbatimPrompt("incomplete", "In which room?", draft=(o.Suggest(*turn.suggestion),)))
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


def _has_rolled(before: LiveGame, after: LiveGame) -> bool:
    return any(isinstance(event, Rolled) for event in after.game.events[len(before.game.events) :])


def _settle(before: LiveGame, outcome: Outcome, view: SeatView, shows: tuple[ShowCard, ...]) -> Outcome:
    """Show the chosen cards; and the default ones, if the seat has played its turn without choosing."""
    live, understood = outcome.live, list(outcome.understood)
    played = view.step and any(not isinstance(e, Rolled) for e in live.game.events[len(before.game.events) :])
    for show in reversed(shows):
        if not objection(live.game.table, view.hand, show):  # winning drops what is owed
            live = live.must(show, "person")
            understood.insert(0, f"show {view.edition.the(show.card)} to {live.names[show.to]}")
    for debt in live.game.view(view.me).owed if played else ():
        live = live.show_default(debt)
    return Outcome(live, tuple(understood))
