"""Several turns in one message: where one ends and the next begins."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from itertools import chain

from games.orders import kinds as o
from games.orders.assembly import assemble
from games.rules.cards import Edition

Orders = tuple[o.Order, ...]
OPENS_A_TURN = (o.Go, o.Suggest, o.Mention, o.Accuse, o.Lock, o.Unlock)


class TurnLink(Enum):
    """The words that came before an order."""

    THEN = auto()  # which mostly joins the parts of one turn
    NEXT_TURN = auto()
    AFTER_THAT = auto()


def with_breaks(orders: Sequence[o.Order], links: Mapping[int, TurnLink], edition: Edition) -> list[o.Order]:
    """The orders, assembled, with a NextTurn wherever the words and the moves agree that a new turn begins."""
    done: list[o.Order] = []
    start = 0
    for at, link in links.items():
        if at >= len(orders) or not isinstance(orders[at], OPENS_A_TURN) or orders[at] == o.Accuse():
            continue
        before, after = assemble([*orders[start:at]], edition), assemble([*orders[at:]], edition)
        adds_to_a_plan = link is TurnLink.AFTER_THAT and not any(isinstance(each, o.PlayOrder) for each in orders[:at])
        if adds_to_a_plan or _parts_turns(link, before, after):
            done, start = [*done, *before, o.NextTurn()], at
    return [*done, *assemble([*orders[start:]], edition)]


def _parts_turns(link: TurnLink, before: list[o.Order], after: list[o.Order]) -> bool:
    """ "The hall, and after that Plum with the rope" is one turn."""
    if link is TurnLink.THEN:
        return all(_suggests(part) and _goes(part) for part in (before, after))
    if _suggests(before):
        return not isinstance(after[0], o.Accuse) or link is TurnLink.NEXT_TURN
    rolls = o.Go((o.ROLL,)) in before
    return _goes(before) and not rolls and isinstance(after[0], o.Go)


def _suggests(orders: list[o.Order]) -> bool:
    return any(isinstance(order, o.Suggest) for order in orders)


def _goes(orders: list[o.Order]) -> bool:
    return any(isinstance(order, o.Go) or (isinstance(order, o.Suggest) and order.room) for order in orders)


def split_turns(orders: Iterable[o.Order]) -> list[Orders]:
    """Never empty. The first part is empty if the orders begin with a break."""
    parts: list[Orders] = [()]
    for order in orders:
        if order == o.NextTurn():
            parts.append(())
        else:
            parts[-1] += (order,)
    return parts


def join_turns(parts: Iterable[Orders]) -> Orders:
    return tuple(chain.from_iterable((o.NextTurn(), *part) for part in parts))[1:]
