"""Nobody loses by accident: every accusation is looked over at the moment it would be made."""

from msgspec.structs import replace

from games.orders.kinds import TurnOrders
from games.orders.turns import orders_of
from games.play.messages import PlayPrompt
from games.play.prompts import AskToAccuse, KnownInnocent
from games.rules.cards import Triple
from games.rules.view import SeatView


def standing_suggestion(view: SeatView) -> Triple | None:
    """The seat's suggestion of this turn, if nobody could disprove it."""
    turn = view.table.turn
    return turn.suggestion if view.step and not turn.disprover else None


def second_thoughts(view: SeatView, orders: TurnOrders) -> PlayPrompt | None:
    """The question to put before these orders may accuse, if any."""
    cards = orders.accusation
    if not cards or orders.warned:
        return None
    innocent = tuple(_why_innocent(view, card) for card in cards if card in view.cleared)
    only_ones_left = len(view.edition.cards) - len(view.cleared) == len(cards)
    if not innocent and (orders.confirmed or only_ones_left or cards == standing_suggestion(view)):
        return None
    on_yes = orders_of(replace(orders, confirmed=True, warned=bool(innocent)))
    return AskToAccuse(cards, innocent, view.step == "close", on_yes=on_yes)


def _why_innocent(view: SeatView, card: str) -> KnownInnocent:
    return KnownInnocent(card, "held" if card in view.hand else "seen" if card in view.seen else "face_up")
