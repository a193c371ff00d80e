"""Carry out one turn's orders: whole, or not at all beyond a roll that has been seen."""

import msgspec
from msgspec.structs import replace

from games.orders.kinds import TurnOrders
from games.play.accusations import second_thoughts, standing_suggestion
from games.play.live_game import Cause, LiveGame
from games.play.messages import PlayPrompt
from games.play.routes import choose_move, goals
from games.rules import actions as a
from games.rules.events import TurnEnded
from games.rules.messages import NoPoints
from games.words import Reason

Snag = Reason | PlayPrompt


class Attempt(msgspec.Struct, frozen=True):
    live: LiveGame
    rest: TurnOrders | None = None  # for the turns to come
    snag: Snag | None = None


def carry_out(live: LiveGame, seat: str, orders: TurnOrders, cause: Cause) -> Attempt:
    """With a snag, the game is as it was, or as it was just after the roll."""
    fallback = live
    for room, lock in ((orders.lock, True), (orders.unlock, False)):
        if room:
            turned = live.act(a.TurnKey(seat, room, lock), cause)
            if isinstance(turned, Reason):
                return Attempt(fallback, snag=turned)
            live = turned
    orders = replace(orders, lock=None, unlock=None)

    if orders.ways and live.game.view(seat).step == "move":
        if isinstance(choose_move(live.game.view(seat), orders), a.Roll):
            fallback = live = live.must(a.Roll(seat), cause)
            orders = replace(orders, ways=tuple(way for way in orders.ways if way != "roll"))
            if not orders.ways:
                return Attempt(live)
        attempt = _move(live, seat, orders, cause)
    else:
        attempt = _finish(live, seat, orders, cause)
    if attempt.snag:
        return Attempt(fallback, snag=attempt.snag)
    return replace(attempt, live=_note_turn_end(attempt, seat, live.game.n, cause))


def _move(live: LiveGame, seat: str, orders: TurnOrders, cause: Cause) -> Attempt:
    view = live.game.view(seat)
    move = choose_move(view, orders)
    if isinstance(move, Reason):
        return Attempt(live, snag=move)
    if isinstance(move, a.Walk) and move.to not in orders.ways:
        rest = replace(orders, ways=goals(view, orders), round_trip=False, warned=False)
        return Attempt(live.must(move, cause), rest)
    if question := second_thoughts(view, orders):
        return Attempt(live, snag=question)
    if isinstance(move, a.Walk):
        move = replace(move, to_accuse=bool(orders.accusation))
    moved = live.must(move, cause)
    if _goes_on(moved, live):
        return _finish(moved, seat, orders, cause)
    if orders.accusation:
        return Attempt(live, snag=NoPoints())
    place = moved.game.table.tokens[seat]
    in_room = orders.suggestion and place in view.edition.rooms  # with too few points: it suggests next turn
    return Attempt(moved, replace(orders, ways=(place,), round_trip=False) if in_room else None)


def _finish(live: LiveGame, seat: str, orders: TurnOrders, cause: Cause) -> Attempt:
    """Everything after the move."""
    before = live
    if orders.suggestion:
        cards = (*orders.suggestion, live.game.table.tokens[seat])
        suggested = live.act(a.MakeSuggestion(seat, cards), cause)
        if isinstance(suggested, Reason):
            return Attempt(live, snag=suggested)
        live = suggested
        if not _goes_on(live, before):
            view = live.game.view(seat)
            stood = orders.accuse_if_undisproved and not view.inquiries[-1].disprover
            return Attempt(live, TurnOrders(accusation=cards, confirmed=True) if stood else None)
    view = live.game.view(seat)
    if orders.accuse_if_undisproved and (stood_cards := standing_suggestion(view)):
        orders = TurnOrders(accusation=stood_cards)
        if question := second_thoughts(view, orders):
            return Attempt(live.ask(seat, question))
    if question := second_thoughts(view, orders):
        return Attempt(live, snag=question)
    if not orders.accusation and not orders.done:
        return Attempt(live)
    last = live.act(a.MakeAccusation(seat, orders.accusation) if orders.accusation else a.EndTurn(seat), cause)
    return Attempt(live, snag=last) if isinstance(last, Reason) else Attempt(last)


def _goes_on(after: LiveGame, before: LiveGame) -> bool:
    turn = after.game.table.turn
    return not turn.over and turn.number == before.game.table.turn.number


def _note_turn_end(attempt: Attempt, seat: str, since: int, cause: Cause) -> LiveGame:
    """Turns that a plan walks by itself send no mail, so they must not make the player's last one stale."""
    live = attempt.live
    ends = [e.n for e, _ in live.causes if e.n > since and isinstance(e, TurnEnded) and e.seat == seat]
    in_corridor = live.game.table.tokens[seat] not in live.game.table.edition.rooms
    if not ends or (cause == "plan" and (attempt.rest or in_corridor)):
        return live
    return live.with_control(seat, last_turn_end=ends[-1])
