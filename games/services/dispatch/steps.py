"""From the orders in one message to the steps that handlers take, in the order in which they make sense."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.messages.dispatch import BothYesAndNo
from games.messages.gameplay import AskToResign
from games.messages.notices import Extra
from games.messages.privacy import AskToErase
from games.models import Question
from games.orders import kinds as o
from games.services.gameplay.handlers import Seated, Sender
from games.services.gameplay.turns import PlayOrders
from games.services.lobby.transaction import InLobby
from games.services.moderation.orders import Complaint
from games.services.refused import Refused
from games.words import Prompt

# Parts of a seat's answer, which come with it even if the rest is refused.
EXTRAS: Mapping[object, Extra] = {
    o.Status(): "status",
    o.History(): "history",
    o.Ask("notebook"): "notebook",
    o.Ask("board"): "board",
    o.Help(True): "tips",
    o.Help(full=True): "help",
}
ASKED_FIRST: Mapping[type[Prompt], o.Order] = {AskToResign: o.Resign(), AskToErase: o.Erase()}
LAST_IN_A_LOBBY = (o.Confirm, o.Join, o.Start)  # the table must be complete before the cards are dealt


@dataclass(frozen=True)
class YesOrNo:
    """The answer to a personal question. Its handler is the one for the prompt's type."""

    prompt: Prompt
    yes: bool
    question: Question | None = None


def steps_for(sender: Sender, orders: Sequence[object]) -> list[object]:
    if isinstance(sender, Seated):
        return _at_the_table(sender, orders)
    if isinstance(sender, InLobby):
        if {o.Join, o.No} <= {type(order) for order in orders}:
            raise Refused(BothYesAndNo())
        return sorted(orders, key=lambda order: [isinstance(order, kind) for kind in reversed(LAST_IN_A_LOBBY)])
    return list(orders)


def is_question(order: object) -> bool:
    """A seat's questions are answered after its orders, and even if those are refused."""
    return isinstance(order, o.Ask | o.Help) and order not in EXTRAS


def asks_for_games(order: object) -> bool:
    return isinstance(order, o.Ask) and order.topic == "games"


def step_of(order: object) -> object:
    return Complaint(order.text) if isinstance(order, o.Talk) and order.channel == "dispute" else order


def _at_the_table(sender: Seated, orders: Sequence[object]) -> list[object]:
    """All the orders for play are one step, which comes first."""
    origin, questions = sender.origin, sender.locked.roster.questions_to(sender.player)
    asked = next((q for q in questions if q.id == origin.question_id or origin.channel == "api"), None)
    moves: tuple[o.Order, ...] = tuple(order for order in orders if isinstance(order, o.PlayOrder))
    rest = [order for order in orders if order not in moves and order not in EXTRAS and not is_question(order)]
    repeated = asked and asked.id == origin.question_id and rest == [ASKED_FIRST.get(type(asked.prompt))]
    if repeated and moves in ((), (o.Confirm(),)):  # "Yes, resign"
        moves, rest = (o.Confirm(),), []
    elif any(order in rest for order in ASKED_FIRST.values()):
        moves = tuple(order for order in moves if order != o.Confirm())
    if asked and asked.player_id and moves in ((o.Confirm(),), (o.No(),)):
        return [YesOrNo(asked.prompt, moves == (o.Confirm(),), asked), *rest]
    latest = next((q for q in questions if q.seat_id), None)
    return [PlayOrders(moves, latest, answers_it=asked == latest), *rest] if moves else rest
