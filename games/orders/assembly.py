"""Putting together orders that were written in several pieces."""

from msgspec.structs import replace

from games.orders import kinds
from games.orders.kinds import Order
from games.rules.cards import KINDS, Edition


def assemble(orders: list[Order], edition: Edition) -> list[Order]:
    whole: list[Order] = []
    first_of: dict[type[Order], int] = {}
    for order in orders:
        if isinstance(order, kinds.Rounds) and kinds.NewGame in first_of:
            order = kinds.NewGame(options=(f"rounds={order.often}",))
        if isinstance(order, kinds.NewGame | kinds.Away):
            at = first_of.setdefault(kinds.NewGame if isinstance(order, kinds.NewGame) else type(order), len(whole))
            if at < len(whole) and (merged := _merged(whole[at], order)):
                whole[at] = merged
                continue
        if whole and (joined := _joined(whole[-1], order, edition)):
            whole[-1:] = joined
        else:
            whole.append(order)
        cards = {edition.kinds[o.card]: o.card for o in whole[-3:] if isinstance(o, kinds.Mention)}
        if len(cards) == len(KINDS):  # "Plum. Rope. Library."
            whole[-3:] = [kinds.Suggest(cards["suspect"], cards["weapon"], cards["room"])]
    return whole


def _merged(first: Order, second: Order) -> Order | None:
    match first, second:
        case kinds.Away(), kinds.Away() if None in (first.until, second.until):
            return kinds.Away(first.until or second.until, first.since or second.since)
        case kinds.NewGame(), kinds.NewGame():
            return replace(
                second if isinstance(second, kinds.ClubGame) else first,
                title=second.title or first.title,
                preset=second.preset or first.preset,
                options=first.options + second.options,
                bots=first.bots + second.bots,
                suspect=second.suspect or first.suspect,
                fill=second.fill or first.fill,
            )
    return None


def _joined(first: Order, second: Order, edition: Edition) -> list[Order] | None:
    match first, second:
        case kinds.Suggest() | kinds.Accuse(), kinds.Mention(card):  # "I suggest Plum. With the rope."
            begun = first.suspect or first.weapon or first.room
            if begun and getattr(first, edition.kinds[card]) is None:
                return [replace(first, **{edition.kinds[card]: card})]
        case kinds.Mention(card), kinds.Suggest() if card in edition.rooms and second.room in (None, card):
            return [kinds.Go((card,)), second]
        case kinds.Join(None), kinds.Join():  # "Count me in! Can I be Plum?"
            return [second]
        case kinds.Confirm(), kinds.Confirm():
            return [first]
    return None
