from dataclasses import replace
from random import Random

import msgspec
import pytest

from games.bots import LEVELS, decide, stand_in
from games.bots.hunches import with_hunches
from games.deduction.clues import clues_of, unpack
from games.orders.kinds import TurnOrders
from games.rules import events as e
from games.rules.extras.skeleton_key import Key
from games.rules.table import Turn
from tests.deduction.tables import ask, sunday_game

ANSWER = ("green", "revolver", "hall")


def ann(game, place, *, dice=None, moved=False, her_turn=True, tokens=(), **table):
    """Ann's view, with her token put somewhere."""
    turn = Turn("scarlet" if her_turn else "white", 9, game.n, dice=dice, moved_by="walk" if moved else None)
    tokens = {**game.table.tokens, "scarlet": place, **dict(tokens)}
    table = msgspec.structs.replace(game.table, turn=turn, tokens=tokens, debts=(), **table)
    return replace(game.view("scarlet"), table=table)


def only_rooms_left(*rooms, **options):
    """Ann knows the suspect and the weapon, and has been shown every innocent room but these."""
    game = ask(sunday_game(**options), "scarlet", "green", "revolver", "study")
    for room in ("ballroom", "library", "dining", "conservatory", "billiard", "lounge"):
        if room not in rooms:
            game = ask(game, "scarlet", "green", "revolver", room)
    return game


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("her_turn", [True, False])
def test_a_bot_that_knows_accuses(level, her_turn):
    orders = decide(level, ann(only_rooms_left(), "H20", dice=(2,), her_turn=her_turn), Random(0))
    assert orders == TurnOrders(accusation=ANSWER, confirmed=True)


def test_normal_learns_from_others_suggestions_and_easy_does_not():
    game = ask(only_rooms_left("library"), "white", "green", "revolver", "library")
    view = ann(game, "H20", dice=(2,))
    assert decide("normal", view, Random(0)).accusation == ANSWER
    assert decide("easy", view, Random(0)).accusation is None


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_takes_the_passage_or_stays_for_a_room_that_is_still_open(level):
    game = only_rooms_left("lounge")
    assert decide(level, ann(game, "conservatory"), Random(0)).ways == ("lounge",)
    assert decide(level, ann(game, "hall", may_stay=frozenset({"scarlet"})), Random(0)).ways == ("hall",)


@pytest.mark.parametrize("level", LEVELS)
def test_boxed_in_a_bot_takes_the_passage_or_ends_its_turn(level):
    game = sunday_game()
    assert decide(level, ann(game, "H25", dice=(3,), tokens={"plum": "H24"}), Random(0)) == TurnOrders(done=True)
    assert decide(level, ann(game, "lounge", tokens={"plum": "G19"}), Random(0)).ways == ("conservatory",)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_fetches_the_key_and_unlocks_when_the_rooms_it_needs_are_locked(level):
    game, locked = only_rooms_left("library", skeleton_key=True), frozenset({"hall", "library"})
    (square,) = decide(level, ann(game, "I13", dice=(1,), key=Key(locked=locked)), Random(0)).ways
    assert square in game.table.edition.board.beside_staircase
    assert decide(level, ann(game, square, dice=(1,), key=Key("scarlet", locked=locked)), Random(0)).unlock in locked


def test_a_plan_lists_open_rooms_nearest_first_and_accuses_if_undisproved():
    plan = decide("easy", ann(only_rooms_left("lounge", "billiard"), "H25", her_turn=False), Random(0))
    assert plan == TurnOrders(
        ways=("lounge", "hall", "billiard"), suggestion=("green", "revolver"), accuse_if_undisproved=True
    )


@pytest.mark.parametrize("level", LEVELS)
def test_a_plan_never_accuses_with_a_card_of_its_own(level):
    view = ann(sunday_game(), "H25", her_turn=False)
    for place in view.edition.rooms:
        plan = decide(level, ann(sunday_game(), place, her_turn=False), Random(0))
        assert plan.ways
        assert not plan.accuse_if_undisproved or set(view.hand).isdisjoint((*plan.suggestion, *plan.ways))


def test_a_stand_in_that_knows_the_answer_neither_accuses_nor_gives_it_away():
    game = only_rooms_left()
    for view in (ann(game, "H20", dice=(6,)), ann(game, "lounge", moved=True), ann(game, "H20", her_turn=False)):
        orders = stand_in(view, Random(0), only_walks=False)
        assert not orders.accusation and not orders.accuse_if_undisproved
        assert set(ANSWER).isdisjoint((*orders.suggestion, *orders.ways))
        assert orders.suggestion[0] not in ("mustard", "white")


def test_a_stand_in_that_only_walks_never_suggests():
    game = sunday_game()
    assert stand_in(ann(game, "H20", dice=(6,)), Random(0), only_walks=True) == TurnOrders(ways=("lounge",))
    assert stand_in(ann(game, "lounge", moved=True), Random(0), only_walks=True) == TurnOrders(done=True)


def test_sharp_tests_the_room_alone_with_cards_of_its_own():
    suggestion = decide("sharp", ann(only_rooms_left("library"), "library", moved=True), Random(0)).suggestion
    assert suggestion in (("peacock", "rope"), ("peacock", "wrench"))


def leaning_to_the_hall():
    """Ben showed Dev one of three cards, and it may well have been the Library."""
    return ask(only_rooms_left("library"), "green", "mustard", "revolver", "library")


def threatened():
    """Cat holds all three, so that her suggestion stands and says nothing about the Library."""
    game = ask(leaning_to_the_hall(), "white", "plum", "pipe", "billiard")
    assert type(game.events[-1]) is e.Passed
    return game


def test_sharp_gambles_when_a_rival_is_about_to_win_and_not_before():
    assert decide("sharp", ann(leaning_to_the_hall(), "H2", dice=(1,)), Random(0)).accusation is None
    assert decide("sharp", ann(threatened(), "H2", dice=(1,)), Random(0)).accusation == ANSWER
    assert decide("normal", ann(threatened(), "H2", dice=(1,)), Random(0)).accusation is None


def test_sharp_suggests_its_guess_rather_than_gamble_on_it():
    orders = decide("sharp", ann(threatened(), "hall", moved=True), Random(0))
    assert orders.suggestion and not orders.accusation


def test_sharp_never_gambles_with_no_rival_left():
    alone = ann(threatened(), "H2", dice=(1,), out=frozenset({"mustard", "white", "green"}))
    assert decide("sharp", alone, Random(0)).accusation is None


def test_sharp_summons_a_rival_only_to_a_room_that_is_no_use_to_them():
    def named(game):
        return decide("sharp", ann(game, "study", moved=True), Random(0)).suggestion[0]

    game = sunday_game()
    assert named(game) not in ("mustard", "white", "green")
    assert named(ask(game, "green", "scarlet", "candlestick", "study")) == "green"


def test_sharp_drags_a_rival_who_is_about_to_win_away_from_the_murder():
    game = ask(sunday_game(), "scarlet", "plum", "rope", "study")
    for room in ("ballroom", "library", "dining", "conservatory", "billiard", "lounge"):
        game = ask(game, "scarlet", "peacock", "rope", room)

    def named(game):
        return decide("sharp", ann(game, "kitchen", moved=True, tokens={"white": "hall"}), Random(0)).suggestion[0]

    assert named(game) != "white"
    assert named(ask(game, "white", "plum", "pipe", "billiard")) == "white"


def test_a_hunch_rules_out_a_card_that_its_asker_names_again():
    game = ask(ask(sunday_game(), "mustard", "green", "pipe", "hall"), "mustard", "green", "rope", "study")
    view = game.view("scarlet")
    clues = clues_of(view)
    (hunch,) = set(with_hunches(view, clues).groups) - set(clues.groups)
    assert (hunch.holder, unpack(view.edition, hunch.cards)) == ("white", ("pipe", "hall"))
