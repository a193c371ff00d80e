"""Finished games for the review's tests."""

from dataclasses import replace
from functools import cache

from django.utils import timezone

from games.deduction.hindsight import look_back
from games.rules import load_edition
from games.rules.events import Ended, TurnBegan
from games.services.gameplay import review
from tests.deduction.tables import then
from tests.outbound.specimens import Stored
from tests.rules.random_play import random_steps

WIN = "accuse plum with the knife in the library, confirm"


def opened(game):
    return replace(game.view(None), events=game.events)


def looked_back(game):
    return look_back(opened(game))


@cache
def wild_games():
    """Random play under random options, with wrong guesses and rewinds; called off if it goes on."""
    games = [[*random_steps(seed, 120, edition=load_edition("classic"))][-1][-1] for seed in range(8)]
    return [game if game.table.over else then(game, Ended(None, "called_off")) for game in games]


def cut_short(game, turns):
    """Called off as the next turn begins, which keeps a large table's analysis quick."""
    began = [event.n for event in game.events if type(event) is TurnBegan]
    return then(game.until(began[turns]), Ended(None, "called_off"))


def shelved(game, **named):
    """The game in the database as if it had just ended there, with its analysis made."""
    stored = Stored(game, **named)
    stored.row.started, stored.row.status = timezone.now(), "ended"
    stored.row.save()
    review.commission(stored.row)
    while review.is_under_way(stored.row):
        review.prepare(stored.row.id, 0)
    stored.path = f"/play/{stored.players[game.table.seats[0]].link_key}/review/"
    return stored
