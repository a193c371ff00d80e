"""Whole games. The loop raises if a bot's orders are refused or do nothing."""

from collections import Counter
from random import Random

import pytest

from games.bots import LEVELS
from games.play.simulate import play_out, seed_for
from games.rules import Options, load_edition
from games.rules import events as e
from games.rules.movement import MOVEMENTS
from tests.deduction.tables import CLASSIC


def games(level, seats, count, **options):
    edition = load_edition(options.get("edition", "classic"))
    levels = dict.fromkeys(edition.suspects[:seats], level)
    return [play_out(edition, Options(**options), levels, seed_for(1, number)) for number in range(count)]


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
def test_bots_solve_the_case_and_only_sharp_ever_accuses_wrongly(level, seats, options):
    for game in games(level, seats, 2, **options):
        assert game.table.ending == "solved"
        assert level == "sharp" or not game.table.out


def test_every_level_plays_a_ten_seat_game():
    grand = load_edition("grand")
    levels = dict(zip(grand.suspects, [*LEVELS] * 4, strict=False))
    assert play_out(grand, Options(edition="grand"), levels, seed_for(1, 0)).table.ending == "solved"


def test_bots_take_the_key_and_lock_and_unlock():
    kinds = Counter(type(event) for game in games("easy", 3, 25, skeleton_key=True) for event in game.events)
    assert all(kinds[kind] for kind in (e.KeyTaken, e.Locked, e.Unlocked))


def test_the_same_seed_gives_the_same_game():
    levels = {seat: Random(seat).choice([*LEVELS]) for seat in CLASSIC.suspects}
    first, second = (play_out(CLASSIC, Options(skeleton_key=True), levels, seed_for(2, 0)) for _ in range(2))
    assert first.events == second.events
