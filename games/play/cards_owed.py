"""Which orders settle a card owed, and which debt each one settles."""

import dataclasses

from games.orders import kinds as o
from games.orders.ahead import join_turns, split_turns
from games.play.answers import Orders
from games.play.attempt import Snag
from games.play.messages import PlayPrompt
from games.play.prompts import AskShowOrGo, AskShowWhom, AskToShowThis, AskWhichCard
from games.play.refusals import OneCardOnly
from games.rules.actions import ShowCard
from games.rules.messages import NothingOwed
from games.rules.objections import objection
from games.rules.table import Debt
from games.rules.view import SeatView


def sort_mentions(view: SeatView, orders: Orders) -> Orders | PlayPrompt:
    """Turn each bare card into a Show, a destination or part of a suggestion. In a later turn it is never a Show."""
    first, *later = split_turns(orders)
    ahead = [
        tuple(_as_move(view, each.card) if isinstance(each, o.Mention) else each for each in part) for part in later
    ]
    clear = _sort_in_first_turn(view, first)
    if isinstance(clear, PlayPrompt):
        return dataclasses.replace(clear, draft=join_turns((clear.draft, *ahead)))
    return join_turns((clear, *ahead))


def _as_move(view: SeatView, card: str) -> o.Order:
    kind = view.edition.kinds[card]
    return o.Go((card,)) if kind == "room" else o.Suggest(**{kind: card}, again=False)


def _sort_in_first_turn(view: SeatView, orders: Orders) -> Orders | PlayPrompt:
    settled = {order.to for order in orders if isinstance(order, o.Show)}
    debts = [debt for debt in view.owed if None not in settled and debt.to not in settled]
    sorted_out: list[o.Order] = []
    for at, order in enumerate(orders):
        if not isinstance(order, o.Mention):
            sorted_out.append(order)
            continue
        card, kind = order.card, view.edition.kinds[order.card]
        rest = (*orders[:at], *orders[at + 1 :])
        named = {named_kind for other in rest for named_kind in _kinds(view, other)}
        asked_for = [debt for debt in debts if card in debt.cards]
        can_show = [debt for debt in asked_for if card in view.hand]
        if kind == "room" and can_show and "room" not in named and (view.step == "move" or named):
            return AskShowOrGo(can_show[0].to, card, draft=(*rest, o.Show(card)))
        completes_suggestion = kind not in named and bool(named - {"room"})
        if (can_show and not completes_suggestion) or (asked_for and not view.step and not rest):
            sorted_out.append(o.Show(card))
        else:
            sorted_out.append(_as_move(view, card))
    return tuple(sorted_out)


def _kinds(view: SeatView, order: o.Order) -> set[str]:
    match order:
        case o.Mention():
            return {view.edition.kinds[order.card]}
        case o.Suggest():
            return {view.edition.kinds[card] for card in (order.suspect, order.weapon, order.room) if card}
    return {"room"} if isinstance(order, o.Go) else set()


def showings(view: SeatView, orders: Orders) -> tuple[ShowCard, ...] | Snag:
    shows: dict[str, ShowCard] = {}
    for order in orders:
        if not isinstance(order, o.Show):
            continue
        debts = [debt for debt in view.owed if order.to in (None, debt.to)]
        if not debts:
            return NothingOwed(order.to if order.to in view.table.seats else None)
        debts = [debt for debt in debts if order.card in view.showable(debt)] or debts
        if len(debts) > 1:
            return AskShowWhom(tuple(debt.to for debt in debts))
        debt = debts[0]
        choice = view.showable(debt)
        card = order.card or (choice[0] if len(choice) == 1 else None)
        if not card:
            return which_card(view, debt, draft=orders)
        action = ShowCard(view.me, debt.to, card)
        if refusal := objection(view.table, view.hand, action):
            return refusal
        if shows.setdefault(debt.to, action) != action:
            return OneCardOnly(debt.to, choice)
    return tuple(shows.values())


def which_card(view: SeatView, debt: Debt, draft: Orders = ()) -> PlayPrompt:
    return AskWhichCard(debt.to, view.showable(debt), draft=draft)


def all_but(view: SeatView, excluded: tuple[str, ...]) -> PlayPrompt | None:
    """After "anything but the rope": offer the one card that is left."""
    left = [(debt, card) for debt in view.owed for card in view.showable(debt) if card not in excluded]
    if len(view.owed) != 1 or len(left) != 1 or not set(excluded).intersection(view.owed[0].cards):
        return None
    debt, card = left[0]
    return AskToShowThis(card, on_yes=(o.Show(card, debt.to),))
