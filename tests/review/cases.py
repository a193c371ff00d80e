"""Finished games for the review's tests."""

from dataclasses import replace
from functools import cache

from django.utils import timezone

from games.deduction.hindsight import look_back
from games.services import review
from tests.outbound.specimens import Stored
from tests.rules.random_play import random_steps

WIN = "accuse plum with the knife in the library, confirm"


def opened(game):
    return replace(game.view(None), events=game.events)


def looked_back(game):
    return look_back(opened(game))


@cache
def wild_game(seed):
    """Random options, wrong guesses, peeks and rewinds. None unless it ends soon."""
    *_, (_, _, _, game) = random_steps(seed, 250)
    return game if game.table.over else None


def shelved(game, **named):
    """The game in the database as if it had just ended there, with its analysis made."""
    stored = Stored(game, **named)
    stored.row.started, stored.row.status = timezone.now(), "ended"
    stored.row.save()
    review.commission(stored.row)
    review.prepare(stored.row.id, 0)
    stored.path = f"/play/{stored.players[game.table.seats[0]].link_key}/review/"
    return stored
