"""Read a reply in the light of what we asked: `yes` stands for the orders that were held, a card completes a draft."""

from msgspec.structs import replace

from games.orders import kinds as o
from games.orders.ahead import join_turns, split_turns
from games.play.messages import PlayPrompt
from games.play.prompts import AskToAccuse
from games.play.refusals import NothingToConfirm
from games.rules.cards import KINDS, Edition
from games.words import Reason

Orders = tuple[o.Order, ...]


def with_yes(orders: Orders, asked: PlayPrompt | None) -> Orders | Reason:
    """`asked` is the question in the very mail that is answered, if it is still open."""
    held = asked.on_yes if asked else ()
    if asked and asked.code == AskToAccuse.code:  # by code, since release 1.0.0 stored no kind
        accusation = next(order for order in held if isinstance(order, o.Accuse))
        if o.Accuse() in orders or (accusation in orders and o.Confirm() in orders):
            orders = (o.Confirm(), *(order for order in orders if isinstance(order, o.Show)))
        elif o.Suggest() in orders:
            suggestion = o.Suggest(accusation.suspect, accusation.weapon, accusation.room)
            return (suggestion, *(order for order in orders if isinstance(order, o.Show)))
    if o.Confirm() not in orders:
        return orders
    others = tuple(order for order in orders if order != o.Confirm())
    if any(isinstance(order, o.Accuse | o.AccuseIfUndisproved) for order in others):
        return orders
    if held and all(isinstance(order, o.Show) for order in others):
        return (*others, *held)
    return others or NothingToConfirm()


def with_draft(orders: Orders, draft: Orders, edition: Edition) -> Orders:
    """The draft completed, if the orders are no more than cards that it lacks; else the orders as they are."""
    if orders == (o.Show(),) and any(isinstance(order, o.Show) for order in draft):
        return draft
    cards = [card for order in orders for card in _bare_cards(order, edition)]
    if not cards or None in cards:
        return orders
    for card in filter(None, cards):
        filled = _fill(draft, card, edition)
        if filled is None:
            return orders
        draft = filled
    return draft


def _bare_cards(order: o.Order, edition: Edition) -> tuple[str | None, ...]:
    """The cards of an order that could be an answer; None if it is more than that."""
    match order:
        case o.Mention():
            return (order.card,)
        case o.Go(ways=(way,)) if way in edition.rooms:
            return (way,)
        case o.Suggest(again=False):
            return tuple(filter(None, (order.suspect, order.weapon, order.room))) or (None,)
    return (None,)


def _fill(draft: Orders, card: str, edition: Edition) -> Orders | None:
    kind = edition.kinds[card]
    turns = split_turns(draft)
    for at, turn in enumerate(turns):
        if filled := _fill_turn(turn, card, kind):
            return join_turns((*turns[:at], filled, *turns[at + 1 :]))
    return None


def _fill_turn(draft: Orders, card: str, kind: str) -> Orders | None:
    has_way = any(isinstance(order, o.Go) for order in draft)
    for at, order in enumerate(draft):
        if isinstance(order, o.Show) and order.card is None:
            return (*draft[:at], replace(order, card=card), *draft[at + 1 :])
        open_slot = isinstance(order, o.Suggest | o.Accuse) and getattr(order, kind) is None
        if open_slot and not (kind == KINDS[2] and has_way and isinstance(order, o.Suggest)):
            return (*draft[:at], replace(order, **{kind: card}), *draft[at + 1 :])
    return None
