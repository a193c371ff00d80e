"""In some languages people say "I accuse" of every suggestion. A yes must not cost them the game."""

from dataclasses import replace

from games.guess.phrase import phrase_of
from games.guess.situation import Situation, Understanding
from games.orders import Reading
from games.orders import kinds as o
from games.rules.cards import KINDS


def as_a_suggestion(meant: Understanding, text: str, situation: Situation) -> Understanding:
    """Where a suggestion can still be made, that is what is offered, unless the words say that this is final."""
    view, orders = situation.view, (*meant.reading.orders, *meant.offer)
    accusation = next((order for order in orders if isinstance(order, o.Accuse)), None)
    if not (view and accusation and accusation != o.Accuse()) or situation.accusation or view.step == "close":
        return meant
    solved = len(view.edition.cards) - len(view.cleared) == len(KINDS)
    said = phrase_of(text, situation)
    if solved or not said.says("loose_accusing") or said.says("solemn") or any(isinstance(o_, o.Suggest) for o_ in orders):
        return meant
    goes = any(isinstance(order, o.Go) for order in orders) or (view.step == "suggest" and accusation.room == view.place)
    way = accusation.room if not (view.may_stay and accusation.room in (None, view.place)) else o.STAY
    turn = (*[o.Go((way or "",))] * bool(way and not goes), o.Suggest(accusation.suspect, accusation.weapon))
    asks = tuple(order for order in orders if isinstance(order, o.Ask))
    rest = (order for order in orders if order not in (*asks, o.Confirm()))
    offer = tuple(each for order in rest for each in (turn if order == accusation else (order,)))
    return replace(meant, reading=Reading(orders=asks), offer=offer, taken_up=False, or_accusing=accusation)
