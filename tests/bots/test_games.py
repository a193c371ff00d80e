"""Whole games. The loop raises if a bot's orders are refused or do nothing."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from games.bots import LEVELS
from games.play.live_game import LiveGame, SeatControl
from games.play.loop import advance
from games.play.simulate import play_out, seed_for
from games.rules import Options, load_edition, new_game
from games.rules import events as e
from games.rules.movement import MOVEMENTS
from games.rules.options import OPTIONS
from tests.deduction.tables import CLASSIC
from tests.play.combinations import random_table

MOST_STEPS = 3000  # several times the longest game, so that a stall fails instead of hanging


def played(options, levels, number):
    game = new_game(load_edition(options.edition), options, levels, seed_for(1, number))
    controls = {seat: SeatControl(bot=level) for seat, level in levels.items()}
    return advance(LiveGame(game, controls), MOST_STEPS).game


def games(level, seats, count, **options):
    edition = load_edition(options.get("edition", "classic"))
    levels = dict.fromkeys(edition.suspects[:seats], level)
    return [played(Options(**options), levels, number) for number in range(count)]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("seats", "options"),
    [
        *((4, {"movement": movement, "skeleton_key": True}) for movement in MOVEMENTS),
        (2, {}),
        (2, {"two_player": "split"}),
        (5, {"leftovers": "face_up", "accuse_after_disproof": True, "movement": "nine_moves"}),
        (6, {"accuse_after_disproof": True}),
    ],
)
@pytest.mark.slow
def test_bots_solve_the_case_and_only_sharp_ever_accuses_wrongly(level, seats, options):
    for game in games(level, seats, 2, **options):
        assert game.table.ending == "solved"
        assert level == "sharp" or not game.table.out


@pytest.mark.parametrize("level", ["normal", "sharp"])
@pytest.mark.parametrize("edition", OPTIONS["edition"].values)
@pytest.mark.slow
def test_thinking_bots_finish_in_every_edition_under_random_options(level, edition):
    luck = Random(level + edition)
    tables = (random_table(luck) for _ in range(200))
    for options, seats in islice((table for table in tables if table[0].edition == edition), 2):
        assert played(options, dict.fromkeys(seats, level), 0).table.winner


def test_every_level_plays_a_ten_seat_game():
    grand = load_edition("grand")
    levels = dict(zip(grand.suspects, [*LEVELS] * 4, strict=False))
    assert played(Options(edition="grand"), levels, 0).table.ending == "solved"


def test_bots_take_the_key_and_lock_and_unlock():
    kinds = Counter(type(event) for game in games("easy", 3, 25, skeleton_key=True) for event in game.events)
    assert all(kinds[kind] for kind in (e.KeyTaken, e.Locked, e.Unlocked))


def test_the_same_seed_gives_the_same_game():
    levels = {seat: Random(seat).choice([*LEVELS]) for seat in CLASSIC.suspects}
    first, second = (play_out(CLASSIC, Options(skeleton_key=True), levels, seed_for(2, 0)) for _ in range(2))
    assert first.events == second.events
