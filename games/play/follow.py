"""Follow one person's orders for play, whole or not at all."""

import msgspec
from msgspec.structs import replace

from games.orders import kinds as o
from games.orders.ahead import split_turns
from games.play import messages as m
from games.play.accusations import second_thoughts, standing_suggestion
from games.play.answers import Orders, with_draft, with_yes
from games.play.attempt import Snag, carry_out
from games.play.cards_owed import showings, sort_mentions, which_card
from games.play.intent import TURN_ORDERS, turn_orders
from games.play.live_game import LiveGame, Plan
from games.play.messages import PlayPrompt
from games.play.planning import turns_ahead, with_plan
from games.play.plans import MOST_TURNS, among_turns, must_leave, one_card_changed
from games.play.prompts import AskForMissing
from games.play.refusals import AccuseOrEnd, CrossedWithPlan, RefusedAfterRoll, TooManyTurns
from games.play.stale import already_shown, staleness
from games.rules import choices
from games.rules.actions import LookInEnvelope, ShowCard
from games.rules.events import Rolled
from games.rules.messages import GameOver
from games.rules.objections import objection
from games.rules.view import SeatView
from games.words import Message, Reason


class Context(msgspec.Struct, frozen=True, kw_only=True):
    """What the orders answer."""

    as_of: int | None = None  # the last event that the mail or page knew; None is never stale
    asked: PlayPrompt | None = None  # in that very mail or page
    draft: Orders = ()
    crossed: bool = False  # written before the plan that is in force


class Outcome(msgspec.Struct, frozen=True):
    live: LiveGame
    understood: tuple[Message, ...] = ()
    snag: Snag | None = None  # with one, nothing was played, save perhaps a roll
    answered: bool = False  # the orders said yes to our question, or completed its draft


def follow(live: LiveGame, seat: str, orders: Orders, context: Context) -> Outcome:
    view = live.view(seat)
    if view.table.over:
        return Outcome(live, snag=GameOver())
    if view.step == "close" and not context.asked and orders in ((o.No(),), (o.Confirm(),)):
        return _accuse_or_end(live, view, orders == (o.No(),), context)
    if orders == (o.No(),):
        return Outcome(live.tell(seat, m.NothingPlayed()))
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
    return Outcome(live, snag=AccuseOrEnd())


def _follow(live: LiveGame, view: SeatView, meant: Orders, context: Context) -> Outcome:
    if context.as_of is not None and (late := already_shown(view, meant, context.as_of)):
        return Outcome(live, snag=late)
    if meant == (o.Pass(),) and view.owed and not view.step:
        return Outcome(live, snag=which_card(view, view.owed[0]))
    clear = sort_mentions(view, meant)
    if isinstance(clear, PlayPrompt):
        return Outcome(live, snag=clear)
    if context.as_of is not None and (late := staleness(live, view, clear, context.as_of)):
        return Outcome(live, snag=late)
    shows = showings(view, clear)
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
    understood: list[Message] = []
    if o.Peek() in orders:
        peeked = live.act(LookInEnvelope(seat), "person")
        if isinstance(peeked, Reason):
            return Outcome(before, snag=peeked)
        live = peeked
        understood.append(m.Peeking())
    if o.Cancel() in orders:
        if context.crossed:
            return Outcome(before, snag=CrossedWithPlan())
        had_one = live.controls[seat].plan
        live = live.with_control(seat, plan=None).tell(seat, m.PlanCancelled() if had_one else m.NoPlanToCancel())

    outcome = _follow_turns(live, view, _turns_in(view, orders), context)
    if outcome.snag:
        return outcome if _has_rolled(before, outcome.live) else replace(outcome, live=before)
    return replace(outcome, understood=(*understood, *outcome.understood))


def _turns_in(view: SeatView, orders: Orders) -> list[Orders]:
    """The orders for each turn. The first part is empty if they add to the plan."""
    first, *later = split_turns(order for order in orders if isinstance(order, (*TURN_ORDERS, o.Confirm, o.NextTurn)))
    later = [part for part in later if _is_a_turn(part)]
    if (view.step in ("suggest", "close") or _awaits_card(view)) and first[:1] == (o.Done(),) and _is_a_turn(first[1:]):
        return [first[:1], first[1:], *later]
    if _is_a_turn(first):
        return [first, *later]
    return later if view.step == "move" or not later else [(), *later]


def _is_a_turn(orders: Orders) -> bool:
    return any(isinstance(order, TURN_ORDERS) for order in orders)


def _awaits_card(view: SeatView) -> bool:
    turn = view.table.turn
    return turn.seat == view.me and not turn.over and bool(view.table.debt_to(view.me))


def _follow_turns(live: LiveGame, view: SeatView, parts: list[Orders], context: Context) -> Outcome:
    """Play the first part if it is for the turn under way, and plan the rest."""
    if not parts:
        return Outcome(live)
    seat, first = view.me, parts[0]
    moves = any(isinstance(order, o.Go | o.Suggest) for order in first)
    now = (
        turn_orders(view, first, planning=False)
        if first and (view.step or (_awaits_card(view) and not moves))
        else None
    )
    if now is not None and not isinstance(now, o.TurnOrders):
        return Outcome(live, snag=among_turns(now, (), parts[1:]))
    kept = None if first else live.controls[seat].plan
    ends_only = now == o.TurnOrders(done=True)
    earlier = (now,) if now and not ends_only else kept.turns if kept else ()
    ahead = turns_ahead(view, parts, 1 if now or not first else 0, earlier)
    if not isinstance(ahead, tuple):
        return Outcome(live, snag=ahead)
    if ahead and context.crossed:
        return Outcome(live, snag=CrossedWithPlan())
    if len(earlier) + len(ahead) > MOST_TURNS:
        return Outcome(live, snag=TooManyTurns(MOST_TURNS))

    made, understood = live.game.n, list[Message]()
    if now:
        waiting = live.controls[seat].plan
        outcome = _play_now(live, view, now)
        if outcome.snag:
            return replace(outcome, snag=among_turns(outcome.snag, (), parts[1:]))
        live, rest = outcome.live, outcome.live.controls[seat].plan
        kept = rest if rest != waiting else None
        understood.append(m.WholeTurn(now))
        if ahead and live.game.table.turn.number == view.table.turn.number and live.view(seat).step == "move":
            return Outcome(live.tell(seat, m.LaterTurnsNotKept(m.WholeTurn(ahead[0], ahead[1:]))), tuple(understood))
    if ahead and not live.game.table.over:
        live = with_plan(live, seat, ahead, kept, made)
        told = (*kept.turns, *ahead) if kept else ahead
        understood.append(m.Planned(m.WholeTurn(told[0], told[1:])))
    return Outcome(live, tuple(understood))


def _play_now(live: LiveGame, view: SeatView, turn: o.TurnOrders) -> Outcome:
    seat = view.me
    must_go = view.step == "move" and seat not in view.table.may_stay and not view.boxed_in
    if question := (must_go and must_leave(view, turn)) or (view.step and second_thoughts(view, turn)):
        return Outcome(live, snag=question)
    attempt = carry_out(live, seat, turn, "person")
    after = attempt.live
    if attempt.snag and _has_rolled(live, after) and isinstance(attempt.snag, Reason):
        return Outcome(after, snag=RefusedAfterRoll(attempt.snag))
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
        after = after.ask(seat, AskForMissing(("room",), draft=(o.Suggest(*turn.suggestion),)))
    return Outcome(after)


def _not_there_yet(before: SeatView, after: SeatView, rest: o.TurnOrders) -> Message:
    if not rest.ways or rest.ways[0] == after.place:
        return m.RestIsPlanned()
    room, blocked = rest.ways[0], choices.blocked(before.table, before.me)
    steps = 0 if room == before.place else before.edition.board.distances(before.place, blocked).get(room)
    return m.NotThereYet(room, after.place, steps)


def _has_rolled(before: LiveGame, after: LiveGame) -> bool:
    return any(isinstance(event, Rolled) for event in after.game.events[len(before.game.events) :])


def _settle(before: LiveGame, outcome: Outcome, view: SeatView, shows: tuple[ShowCard, ...]) -> Outcome:
    """Show the chosen cards; and the default ones, if the seat has played its turn without choosing."""
    live, understood = outcome.live, list(outcome.understood)
    played = view.step and any(not isinstance(e, Rolled) for e in live.game.events[len(before.game.events) :])
    for show in reversed(shows):
        if not objection(live.game.table, view.hand, show):  # winning drops what is owed
            live = live.must(show, "person")
            understood.insert(0, m.ShowingCard(show.card, show.to))
    for debt in live.game.view(view.me).owed if played else ():
        live = live.show_default(debt)
    return Outcome(live, tuple(understood))
