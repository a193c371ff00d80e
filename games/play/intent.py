"""Put turn orders together into one turn, or find the one thing to ask."""

from typing import TypeVar

from msgspec.structs import replace

from games.orders import kinds as o
from games.play import refusals as r
from games.play.accusations import standing_suggestion
from games.play.answers import Orders
from games.play.attempt import Snag
from games.play.prompts import AskForMissing, AskWhichRoom
from games.rules.cards import KINDS
from games.rules.messages import AlreadyMoved, WrongRoom
from games.rules.view import SeatView

TURN_ORDERS = (o.Go, o.Suggest, o.Accuse, o.AccuseIfUndisproved, o.Done, o.Pass, o.Lock, o.Unlock)
MEANS = (o.STAY, o.PASSAGE, o.ROLL)
Claim = TypeVar("Claim", o.Suggest, o.Accuse)


class Unclear(Exception):
    def __init__(self, snag: Snag) -> None:
        self.snag = snag


def turn_orders(view: SeatView, orders: Orders, planning: bool) -> o.TurnOrders | Snag:
    """With `planning`, the orders are for the seat's next turn, not the one under way."""
    try:
        return _compose(view, orders, None if planning else view.step)
    except Unclear as unclear:
        return unclear.snag


def _compose(view: SeatView, orders: Orders, step: str | None) -> o.TurnOrders:
    suggest, accuse = _one(view, orders, o.Suggest), _one(view, orders, o.Accuse)
    conditional = o.AccuseIfUndisproved() in orders
    if suggest and accuse:
        raise Unclear(r.SuggestAndAccuse())
    keys = {order for order in orders if isinstance(order, o.Lock | o.Unlock)}
    if len(keys) > 1:
        raise Unclear(r.KeyUsedTwice())
    ways = _ways(view, orders, step)
    confirmations = [order for order in orders if isinstance(order, o.Confirm)]
    turn = o.TurnOrders(
        lock=next((key.room for key in keys if isinstance(key, o.Lock)), None),
        unlock=next((key.room for key in keys if isinstance(key, o.Unlock)), None),
        ways=ways,
        round_trip=any(isinstance(order, o.Go) and order.round_trip for order in orders),
        done=o.Done() in orders or o.Pass() in orders,
        confirmed=bool(confirmations),
        warned=any(order.warned for order in confirmations),
    )
    if suggest:
        return replace(_suggesting(view, orders, turn, suggest, step), accuse_if_undisproved=conditional)
    if step in ("suggest", "close") and ways:
        _only_here(view, ways)
    if conditional and not accuse and not (step and standing_suggestion(view)):
        raise Unclear(r.NothingToAccuseWith())
    return _accusing(view, orders, turn, accuse or o.Accuse(), step) if accuse or conditional else turn


def _one(view: SeatView, orders: Orders, kind: type[Claim]) -> Claim | None:
    """Several partial suggestions, such as one card a line, are one."""
    claims = [order for order in orders if isinstance(order, kind)]
    if not claims:
        return None
    cards = {}
    for slot in KINDS:
        named = view.edition.in_order(getattr(claim, slot) for claim in claims)
        if len(named) > 1:
            raise Unclear(r.TwoOfAKind(slot, named))
        cards[slot] = named[0] if named else None
    return replace(claims[0], **cards)


def _ways(view: SeatView, orders: Orders, step: str | None) -> tuple[str, ...]:
    goes = list(dict.fromkeys(order.ways for order in orders if isinstance(order, o.Go)))
    places = [ways for ways in goes if len(ways) > 1 or ways[0] not in MEANS]
    if len(places or goes) > 1:
        raise Unclear(r.TwoMoves())
    if not places:
        return goes[0] if goes else ()
    for ways in goes:
        if ways not in places and len(places[0]) == 1:
            _leads_to(view, ways[0], places[0][0], step)
    return places[0]


def _leads_to(view: SeatView, means: str, room: str, step: str | None) -> None:
    """ "Take the passage to the Study" must be true to be played."""
    end = {o.STAY: view.place, o.PASSAGE: view.edition.board.passages.get(view.place)}.get(means, room)
    if end != room and step in (None, "move"):
        raise Unclear(r.LeadsElsewhere(room, staying=means == o.STAY))


def _only_here(view: SeatView, ways: tuple[str, ...]) -> None:
    if view.place not in ways and o.STAY not in ways:
        raise Unclear(AlreadyMoved(view.place))


def _suggesting(
    view: SeatView, orders: Orders, turn: o.TurnOrders, suggest: o.Suggest, step: str | None
) -> o.TurnOrders:
    if step == "close":
        raise Unclear(r.SecondSuggestion())
    if suggest.again:
        suggest = _as_before(view, suggest, bool(turn.ways))
    ways, room = turn.ways, suggest.room
    if step == "suggest":
        if room not in (None, view.place) or (ways and view.place not in ways and o.STAY not in ways):
            raise Unclear(WrongRoom(view.place))
        ways = ()
    elif any(way in view.edition.board.squares for way in ways):
        raise Unclear(r.SuggestionOnSquare())
    elif room and len(ways) == 1 and ways[0] in MEANS:
        _leads_to(view, ways[0], room, step)
        ways = (room,)
    elif room and ways and room not in ways:
        raise Unclear(r.TwoRooms())
    elif not ways:
        ways = (room,) if room else _obvious_room(view, step)
    draft = (*(order for order in orders if not isinstance(order, o.Suggest)), suggest)
    if not suggest.suspect or not suggest.weapon:
        missing = tuple(slot for slot in KINDS[:2] if not getattr(suggest, slot))
        raise Unclear(AskForMissing(missing, draft=draft))
    if step != "suggest" and not ways:
        near = tuple(place for place in view.reach if step and place in view.edition.rooms)
        raise Unclear(AskWhichRoom(near, draft=draft) if near else AskForMissing(("room",), draft=draft))
    return replace(turn, ways=ways, suggestion=(suggest.suspect, suggest.weapon))


def _obvious_room(view: SeatView, step: str | None) -> tuple[str, ...]:
    rooms = (view.place,) if view.may_stay else tuple(place for place in view.reach if place in view.edition.rooms)
    return rooms if step and len(rooms) == 1 else ()


def _as_before(view: SeatView, suggest: o.Suggest, moving: bool) -> o.Suggest:
    last = next((inquiry.cards for inquiry in reversed(view.inquiries) if inquiry.seat == view.me), None)
    if not last:
        raise Unclear(r.NothingToRepeat())
    room = None if moving or view.step == "suggest" else last[2]
    return o.Suggest(suggest.suspect or last[0], suggest.weapon or last[1], suggest.room or room)


def _accusing(view: SeatView, orders: Orders, turn: o.TurnOrders, accuse: o.Accuse, step: str | None) -> o.TurnOrders:
    if accuse == o.Accuse() and step and (stood := standing_suggestion(view)):
        return replace(turn, accusation=stood)
    if not accuse.room and not turn.confirmed:
        # Most likely a suggestion by another name. The question that follows shows the room, and offers both.
        implied = (view.place,) if step in ("suggest", "close") else turn.ways
        accuse = replace(accuse, room=implied[0] if len(implied) == 1 and implied[0] in view.edition.rooms else None)
    if not accuse.suspect or not accuse.weapon or not accuse.room:
        missing = tuple(slot for slot in KINDS if not getattr(accuse, slot))
        draft = (*(order for order in orders if not isinstance(order, o.Accuse | o.Confirm)), accuse)
        raise Unclear(AskForMissing(missing, accusing=True, draft=draft))
    return replace(turn, accusation=(accuse.suspect, accuse.weapon, accuse.room))
