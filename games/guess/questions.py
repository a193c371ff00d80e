"""What a question is about."""

from typing import cast

from games.guess import features
from games.guess.phrase import Phrase
from games.guess.situation import Orders
from games.orders import kinds as o

PLAIN: dict[str, o.Order] = {"status": o.Status(), "history": o.History(), "help": o.Help()}
CLOSE_SECOND = 0.25  # of the first topic's chance. Two short answers are better than the wrong one.


def asked_in(phrase: Phrase) -> Orders:
    odds = phrase.language.topics.odds(features.of_sentence(phrase.words, phrase.language.common), phrase.expected)
    first, second = sorted(odds, key=odds.__getitem__, reverse=True)[:2]
    topics = (first, second) if odds[second] > CLOSE_SECOND * odds[first] and second not in PLAIN else (first,)
    topics = topics[::-1] if first in ("rules", *PLAIN) else topics  # a long answer would bury a short one
    return tuple(PLAIN.get(topic) or o.Ask(cast(o.Topic, topic), phrase.cards[:6], phrase.seats) for topic in topics)
