"""Nobody loses by accident: every accusation is looked over at the moment it would be made."""

from msgspec.structs import replace

from games.orders.kinds import TurnOrders
from games.orders.turns import orders_of, phrase
from games.play.messages import PlayPrompt, VerbatimPrompt
from games.rules.cards import Triple
from games.rules.view import SeatView

CONFIRM_ACCUSATION = "confirm_accusation"


def standing_suggestion(view: SeatView) -> Triple | None:
    """The seat's suggestion of this turn, if nobody could disprove it."""
    turn = view.table.turn
    return turn.suggestion if view.step and not turn.disprover else None


def second_thoughts(view: SeatView, orders: TurnOrders) -> PlayPrompt | None:
    """The question to put before these orders may accuse, if any."""
    cards = orders.accusation
    if not cards or orders.warned:
        return None
    innocent = [_why_innocent(view, card) for card in cards if card in view.cleared]
    only_ones_left = len(view.edition.cards) - len(view.cleared) == len(cards)
    if not innocent and (orders.confirmed or only_ones_left or cards == standing_suggestion(view)):
        return None
    accusation = phrase(view.edition, cards)
    if innocent:
        warning = f"Accusing {accusation} would be wrong, as {' and '.join(innocent)}. You would be out of the game."
    else:
        warning = f"Accusing {accusation} is your one final guess. If it is wrong, you are out of the game."
    instead = "DONE to end your turn" if view.step == "close" else "SUGGEST to ask it as a suggestion"
    on_yes = orders_of(replace(orders, confirmed=True, warned=bool(innocent)))
    return VerbatimPrompt(CONFIRM_ACCUSATION, f"{warning} Reply CONFIRM to accuse, or {instead}.", on_yes=on_yes)


def _why_innocent(view: SeatView, card: str) -> str:
    name = view.edition.the(card)
    if card in view.hand:
        return f"you hold {name}"
    return f"you have been shown {name}" if card in view.seen else f"{name} is lying face up"
