"""A whole turn, taken apart into orders again or put into words."""

from games.orders import kinds as o
from games.rules.cards import Edition, Triple

MEANS = {o.STAY: "stay", o.PASSAGE: "take the passage", o.ROLL: "roll"}


def orders_of(turn: o.TurnOrders) -> tuple[o.Order, ...]:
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


def phrase(edition: Edition, cards: Triple) -> str:
    return "{} with {} in {}".format(*map(edition.the, cards))


def describe(turn: o.TurnOrders, edition: Edition) -> str:
    """As a plan is read back: "go to the Hall, then suggest Plum with the Rope"."""
    ways = (MEANS.get(way) or f"go to {edition.the(way) if way in edition.cards else way}" for way in turn.ways)
    parts = (
        turn.lock and f"lock {edition.the(turn.lock)}",
        turn.unlock and f"unlock {edition.the(turn.unlock)}",
        turn.round_trip and "step out",
        " or else ".join(ways),
        turn.suggestion and "suggest {} with {}".format(*map(edition.the, turn.suggestion)),
        turn.accuse_if_undisproved and "accuse if nobody disproves",
        turn.accusation and f"accuse {phrase(edition, turn.accusation)}",
        turn.done and "end the turn",
    )
    return ", then ".join(part for part in parts if isinstance(part, str) and part)
