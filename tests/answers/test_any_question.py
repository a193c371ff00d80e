"""Every question, from every seat, at any point of any game."""

from random import Random
from typing import get_args

from hypothesis import given, settings

from games.answers import Standpoint, answer
from games.answers.help import help_now
from games.orders.kinds import Ask, Topic, TurnOrders
from games.words import Message, Words, dump, load
from tests.rules.random_play import playings, with_other_secrets

FROM_ROWS = {"deadline", "worked", "score", "games", "notebook", "board"}


def any_questions(table, luck):
    for topic in get_args(Topic):
        cards, seats = luck.sample(list(table.edition.cards), 2), luck.sample(table.edition.suspects, 2)
        yield Ask(topic)
        yield Ask(topic, tuple(cards[: luck.randint(0, 2)]), tuple(seats[: luck.randint(0, 2)]))


@settings(max_examples=20)
@given(playings(100))
def test_there_is_always_an_answer_and_it_is_the_same_whatever_the_others_hold(playing):
    luck, games = Random(playing.seed), [game for *_, game in playing]
    for game in (*games[::20], games[-1]):
        seat = luck.choice((game.table.turn.seat, *game.table.seats))
        words = Words(game.table.edition, {"dummy": "the dummy hand"})
        own = luck.choice((None, TurnOrders(ways=("stay",)))), None, luck.random() < 0.1
        here = Standpoint(game.view(seat), *own)
        twin = here if game.table.over else Standpoint(with_other_secrets(game, seat).view(seat), *own)
        assert help_now(here) == help_now(twin) and len(words(help_now(here)).splitlines()) <= 10
        for ask in any_questions(game.table, luck):
            told = answer(here, ask)
            assert (told is None) == (ask.topic in FROM_ROWS)
            if told:
                assert told == answer(twin, ask) == load(dump(told), Message)
                assert words(told)[0].isupper(), words(told)
