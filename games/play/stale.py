"""Orders that answer a mail or a page which play has left behind."""

from games.orders import kinds as o
from games.play.answers import Orders
from games.play.attempt import Snag
from games.play.intent import TURN_ORDERS
from games.play.live_game import LiveGame
from games.play.prompts import AskIfStillMeant
from games.play.refusals import NoLongerOwed, SentBeforeAsked, SentBeforeRewind, Stale, TurnAlreadyPlayed
from games.rules.events import Rewound, Shown
from games.rules.view import SeatView


def already_shown(view: SeatView, orders: Orders, as_of: int) -> Snag | None:
    """A card named in answer to a debt that has been settled since. It must not be read as anything else."""
    asked = {inquiry.n: inquiry.cards for inquiry in view.inquiries}
    for event in view.events:
        if not (isinstance(event, Shown) and event.seat == view.me and event.suggestion <= as_of < event.n):
            continue
        if any(debt.suggestion == event.suggestion for debt in view.owed):
            continue  # a rewind by release 1.0.0 has it owed again
        late = [order for order in orders if _answers(view, order, event, asked[event.suggestion], as_of)]
        if late:
            return _offer(
                view, NoLongerOwed(event.to, event.card), tuple(order for order in orders if order not in late)
            )
    return None


def _answers(view: SeatView, order: o.Order, shown: Shown, cards: tuple[str, ...], as_of: int) -> bool:
    if not isinstance(order, o.Show | o.Mention) or order.card not in (None, *cards):
        return False
    if isinstance(order, o.Show) and order.to:
        return order.to == shown.to
    fits_another = any(debt.suggestion <= as_of and order.card in (None, *debt.cards) for debt in view.owed)
    return not fits_another and (order.card in view.hand or isinstance(order, o.Show))


def staleness(live: LiveGame, view: SeatView, orders: Orders, as_of: int) -> Snag | None:
    turn_orders = any(isinstance(order, TURN_ORDERS) for order in orders)
    shows = [order for order in orders if isinstance(order, o.Show)]
    if (turn_orders or shows) and any(isinstance(event, Rewound) and event.n > as_of for event in view.events):
        return _offer(view, SentBeforeRewind(), orders)
    if turn_orders and as_of < live.controls[view.me].last_turn_end:
        return _offer(view, TurnAlreadyPlayed(), orders)
    for show in shows:
        debts = [debt for debt in view.owed if show.to in (None, debt.to) and show.card in (None, *debt.cards)]
        if debts and all(debt.suggestion > as_of for debt in debts):
            return _offer(view, SentBeforeAsked(debts[0].to), orders)
    return None


def _offer(view: SeatView, stale: Stale, orders: Orders) -> Snag:
    orders = tuple(order for order in orders if not isinstance(order, o.Confirm))
    for_a_turn = any(isinstance(order, o.Go | o.Suggest | o.Accuse | o.Mention | o.Lock | o.Unlock) for order in orders)
    if for_a_turn and view.me not in view.table.out:
        return AskIfStillMeant(stale, "now" if view.step else "next_turn", on_yes=orders)
    if view.owed and any(isinstance(order, o.Show) for order in orders):
        return AskIfStillMeant(stale, "show", on_yes=orders)
    return stale
