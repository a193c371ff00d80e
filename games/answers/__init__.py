"""Answers to a player's questions, from their seat's view alone. The first sentence is the answer."""

from collections.abc import Callable, Iterable, Mapping

from games.answers import cards, places, rules, turn
from games.answers.base import Standpoint
from games.orders.kinds import Ask, Topic
from games.words import Message, Sentences

FROM_THE_VIEW: Mapping[Topic, Callable[[Standpoint, Ask], Iterable[Message]]] = {
    "hand": cards.hand,
    "possible": cards.possible,
    "shown": cards.shown,
    "showed": cards.showed,
    "owed": cards.owed,
    "last": cards.last,
    "card": cards.card,
    "hint": cards.hint,
    "reach": places.reach,
    "distance": places.distance,
    "where": places.where,
    "moved": places.moved,
    "die": places.die,
    "passage": places.passage,
    "turn": turn.whose_turn,
    "players": turn.players,
    "me": turn.me,
    "todo": turn.todo,
    "plan": turn.plan,
    "undo": turn.undo,
}


def answer(here: Standpoint, ask: Ask) -> Message | None:
    """None for a topic that takes more than the view, such as the deadline."""
    if ask.topic in FROM_THE_VIEW:
        return Sentences(tuple(FROM_THE_VIEW[ask.topic](here, ask)))
    return rules.explain(ask.topic, here.view.options)
