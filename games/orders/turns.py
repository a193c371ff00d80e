"""A whole turn, taken apart into orders again or put into words."""

from functools import reduce

from games.orders import kinds as o
from games.orders.ahead import join_turns
from games.rules.cards import Edition
from games.words import N_, Words, gettext

MEANS = {o.STAY: N_("stay"), o.PASSAGE: N_("take the passage"), o.ROLL: N_("roll")}


def orders_of(turn: o.TurnOrders, *later: o.TurnOrders) -> tuple[o.Order, ...]:
    return join_turns(map(_taken_apart, (turn, *later)))


def _taken_apart(turn: o.TurnOrders) -> tuple[o.Order, ...]:
    parts = (
        turn.lock and o.Lock(turn.lock),
        turn.unlock and o.Unlock(turn.unlock),
        turn.ways and o.Go(turn.ways, turn.round_trip),
        turn.suggestion and o.Suggest(*turn.suggestion),
        turn.accuse_if_undisproved and o.AccuseIfUndisproved(),
        turn.accusation and o.Accuse(*turn.accusation),
        turn.done and o.Done(),
        turn.confirmed and o.Confirm(turn.warned),
    )
    return tuple(part for part in parts if isinstance(part, o.BaseOrder))


def describe(turn: o.TurnOrders, edition: Edition, later: tuple[o.TurnOrders, ...] = ()) -> str:
    """As a plan is read back: "go to the Hall, then suggest Plum with the Rope"."""
    return _chain(gettext("{first}; after that, {second}"), [_one_turn(each, edition) for each in (turn, *later)])


def _one_turn(turn: o.TurnOrders, edition: Edition) -> str:
    words = Words(edition)
    ways = [words.fill(gettext(MEANS.get(way) or N_("go to {way:the}")), way=way) for way in turn.ways]
    parts = (
        turn.lock and gettext("lock {turn.lock:the}"),
        turn.unlock and gettext("unlock {turn.unlock:the}"),
        turn.round_trip and gettext("step out"),
        ways and "{ways}",
        turn.suggestion and gettext("suggest {turn.suggestion[0]:the} with {turn.suggestion[1]:the}"),
        turn.accuse_if_undisproved and gettext("accuse if nobody disproves"),
        turn.accusation and gettext("accuse {cards[0]:the} with {cards[1]:the} in {cards[2]:the}"),
        turn.done and gettext("end the turn"),
    )
    values = {"turn": turn, "cards": turn.accusation, "ways": _chain(gettext("{first} or else {second}"), ways)}
    steps = [words.fill(part, **values) for part in parts if isinstance(part, str)]
    return _chain(gettext("{first}, then {second}"), steps)


def _chain(link: str, clauses: list[str]) -> str:
    return reduce(lambda first, second: link.format(first=first, second=second), clauses) if clauses else ""
