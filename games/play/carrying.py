"""Carry out one turn's orders: whole, or not at all beyond a roll that has been seen."""

import msgspec
from msgspec.structs import replace

from games.orders.kinds import TurnOrders
from games.play.accusing import second_thoughts, standing_suggestion
from games.play.routes import choose_move, goals
from games.play.sitting import Cause, Question, Sitting
from games.rules import actions as a
from games.rules.events import TurnEnded
from games.rules.objections import NO_POINTS
from games.rules.refusal import Refusal

Snag = Refusal | Question


class Attempt(msgspec.Struct, frozen=True):
    sitting: Sitting
    rest: TurnOrders | None = None  # for the turns to come
    snag: Snag | None = None


def carry_out(sitting: Sitting, seat: str, orders: TurnOrders, cause: Cause) -> Attempt:
    """With a snag, the sitting is as it was, or as it was just after the roll."""
    fallback = sitting
    for room, lock in ((orders.lock, True), (orders.unlock, False)):
        if room:
            turned = sitting.act(a.TurnKey(seat, room, lock), cause)
            if isinstance(turned, Refusal):
                return Attempt(fallback, snag=turned)
            sitting = turned
    orders = replace(orders, lock=None, unlock=None)

    if orders.ways and sitting.game.view(seat).step == "move":
        if isinstance(choose_move(sitting.game.view(seat), orders), a.Roll):
            fallback = sitting = sitting.must(a.Roll(seat), cause)
            orders = replace(orders, ways=tuple(way for way in orders.ways if way != "roll"))
            if not orders.ways:
                return Attempt(sitting)
        attempt = _move(sitting, seat, orders, cause)
    else:
        attempt = _finish(sitting, seat, orders, cause)
    if attempt.snag:
        return Attempt(fallback, snag=attempt.snag)
    return replace(attempt, sitting=_note_turn_end(attempt, seat, sitting.game.n, cause))


def _move(sitting: Sitting, seat: str, orders: TurnOrders, cause: Cause) -> Attempt:
    view = sitting.game.view(seat)
    move = choose_move(view, orders)
    if isinstance(move, Refusal):
        return Attempt(sitting, snag=move)
    if isinstance(move, a.Walk) and move.to not in orders.ways:
        rest = replace(orders, ways=goals(view, orders), round_trip=False, warned=False)
        return Attempt(sitting.must(move, cause), rest)
    if question := second_thoughts(view, orders):
        return Attempt(sitting, snag=question)
    if isinstance(move, a.Walk):
        move = replace(move, to_accuse=bool(orders.accusation))
    moved = sitting.must(move, cause)
    if _goes_on(moved, sitting):
        return _finish(moved, seat, orders, cause)
    if orders.accusation:
        return Attempt(sitting, snag=NO_POINTS)
    place = moved.game.table.tokens[seat]
    in_room = orders.suggestion and place in view.edition.rooms  # with too few points: it suggests next turn
    return Attempt(moved, replace(orders, ways=(place,), round_trip=False) if in_room else None)


def _finish(sitting: Sitting, seat: str, orders: TurnOrders, cause: Cause) -> Attempt:
    """Everything after the move."""
    before = sitting
    if orders.suggestion:
        cards = (*orders.suggestion, sitting.game.table.tokens[seat])
        suggested = sitting.act(a.MakeSuggestion(seat, cards), cause)
        if isinstance(suggested, Refusal):
            return Attempt(sitting, snag=suggested)
        sitting = suggested
        if not _goes_on(sitting, before):
            view = sitting.game.view(seat)
            stood = orders.accuse_if_undisproved and not view.inquiries[-1].disprover
            return Attempt(sitting, TurnOrders(accusation=cards, confirmed=True) if stood else None)
    view = sitting.game.view(seat)
    if orders.accuse_if_undisproved and (stood_cards := standing_suggestion(view)):
        orders = TurnOrders(accusation=stood_cards)
        if question := second_thoughts(view, orders):
            return Attempt(sitting.ask(seat, question))
    if question := second_thoughts(view, orders):
        return Attempt(sitting, snag=question)
    if not orders.accusation and not orders.done:
        return Attempt(sitting)
    last = sitting.act(a.MakeAccusation(seat, orders.accusation) if orders.accusation else a.EndTurn(seat), cause)
    return Attempt(sitting, snag=last) if isinstance(last, Refusal) else Attempt(last)


def _goes_on(after: Sitting, before: Sitting) -> bool:
    turn = after.game.table.turn
    return not turn.over and turn.number == before.game.table.turn.number


def _note_turn_end(attempt: Attempt, seat: str, since: int, cause: Cause) -> Sitting:
    """Turns that a plan walks by itself send no mail, so they must not make the player's last one stale."""
    sitting = attempt.sitting
    ends = [e.n for e, _ in sitting.causes if e.n > since and isinstance(e, TurnEnded) and e.seat == seat]
    in_corridor = sitting.game.table.tokens[seat] not in sitting.game.table.edition.rooms
    if not ends or (cause == "plan" and (attempt.rest or in_corridor)):
        return sitting
    return sitting.with_chair(seat, last_turn_end=ends[-1])
