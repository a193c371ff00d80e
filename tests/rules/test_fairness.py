from collections import Counter

import pytest
from hypothesis import given, settings

from games.rules import Options, SetupError, chance
from games.rules.deal import deal
from tests.rules.random_play import new_games
from tests.rules.tables import CLASSIC, SEED, ArrangedGame, example


@settings(max_examples=24)
@given(new_games())
def test_the_snippet_in_the_docs_redoes_the_deal_and_the_dice(game):
    snippet = {}
    exec(example("fairness.md", "python"), snippet)
    real, edition, face_up = game.deal, game.table.edition, game.table.options.leftovers == "face_up"
    envelope, hands, lying_open, weapons = snippet["deal"](real.seed, *edition.decks.values(), [*real.hands], face_up)
    assert (tuple(envelope), edition.in_order(lying_open), weapons) == (real.envelope, real.face_up, real.weapons)
    assert {holder: edition.in_order(hand) for holder, hand in hands.items()} == real.hands
    assert [tuple(snippet["dice"](real.seed, k, 2)) for k in range(1, 30)] == [real.dice(k, 2) for k in range(1, 30)]
    view = game.view(game.table.seats[0])
    assert snippet["fingerprint"](real.seed) == view.fingerprint
    assert tuple(snippet["shuffle"](real.seed, f"default:{view.seat}", view.hand)) == view.card_order


def test_the_kth_turn_throws_the_kth_dice_after_any_arranged_ones():
    live = ArrangedGame(dice=((1,),))
    assert live.table.turn.dice == (1,)
    live.idle(2)
    assert live.table.turn.dice == chance.dice_of_turn(SEED, 3, 1)


def test_dice_and_envelopes_come_out_evenly():
    faces = Counter(chance.dice_of_turn(SEED, turn, 1)[0] for turn in range(6000))
    assert all(900 < faces[face] < 1100 for face in range(1, 7))
    deals = [deal(CLASSIC, Options(), CLASSIC.suspects, f"{seed:064x}") for seed in range(900)]
    rooms = Counter(dealt.envelope[2] for dealt in deals)
    assert all(65 < rooms[room] < 135 for room in CLASSIC.rooms)
    assert all(len(set(dealt.weapons.values())) == 6 for dealt in deals)


def test_without_scarlet_the_earliest_suspect_begins():
    assert ArrangedGame(seats=("plum", "white", "green")).turn == "white"


@pytest.mark.parametrize("seats", [("plum", "plum", "green"), ("plum", "rope", "green")])
def test_each_seat_needs_a_suspect_of_its_own(seats):
    with pytest.raises(SetupError, match="a suspect of its own"):
        ArrangedGame(seats=seats)
