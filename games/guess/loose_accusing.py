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
    kinds = {type(order) for order in orders}
    if solved or o.Suggest in kinds or not said.says("loose_accusing") or said.says("solemn"):
        return meant
    here = accusation.room in (None, view.place)
    way = o.STAY if here and view.may_stay else accusation.room
    goes = (o.Go((way,)),) if way and o.Go not in kinds and not (here and view.step == "suggest") else ()
    turn = (*goes, o.Suggest(accusation.suspect, accusation.weapon))
    asks = tuple(order for order in orders if isinstance(order, o.Ask))
    rest = (order for order in orders if order not in (*asks, o.Confirm()))
    offer = tuple(each for order in rest for each in (turn if order == accusation else (order,)))
    return replace(meant, reading=Reading(orders=asks), offer=offer, taken_up=False, or_accusing=accusation)
