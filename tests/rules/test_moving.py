import pytest

from games.rules import EndTurn, MakeAccusation, MakeSuggestion, Roll, Stay, TakePassage, Walk
from tests.rules.tables import CLASSIC, ENVELOPE, ArrangedGame, in_the_lounge, kinds

BOARD = CLASSIC.board


def test_the_classic_board_has_188_squares_and_17_doors():
    assert (BOARD.width, BOARD.height, len(BOARD.squares), len(BOARD.room_behind)) == (24, 25, 188, 17)


@pytest.mark.parametrize(
    ("start", "room", "steps"),
    [
        ("H25", "lounge", 8),
        ("X7", "conservatory", 7),
        ("J1", "study", 33),
        ("kitchen", "study", 28),
        ("ballroom", "conservatory", 4),
        ("hall", "library", 7),
    ],
)
def test_distances_on_the_empty_board(start, room, steps):
    assert BOARD.distances(start)[room] == steps


def test_the_die_is_rolled_as_the_turn_begins():
    assert ArrangedGame(dice=((4,),)).view("scarlet").dice == (4,)


def test_a_walk_takes_the_whole_roll_and_ends_the_turn():
    live = ArrangedGame(dice=((3,),))
    assert live.view("scarlet").reach == {"H22": 3, "I23": 3}
    assert live.refuses(Walk("scarlet", "H23")) == "out_of_reach"
    live.play(Walk("scarlet", "H22"))
    assert live.turn == "mustard"


def test_doubling_back_is_refused():
    live = ArrangedGame(dice=((3,),))
    assert live.refuses(Walk("scarlet", "H24")) == "out_of_reach"
    assert ArrangedGame(dice=((4,),), tokens={"scarlet": "H22"}).refuses(Walk("scarlet", "H22")) == "same_place"


def test_entering_a_room_ends_the_walk_early():
    assert ArrangedGame(dice=((6,),), tokens={"scarlet": "G18"}).view("scarlet").reach["lounge"] == 2


def test_the_room_just_left_cannot_be_entered_by_another_door():
    live = ArrangedGame(dice=((3,),), tokens={"scarlet": "hall"})
    assert live.refuses(Walk("scarlet", "hall")) == "same_place"


def test_nobody_walks_onto_or_through_a_token_even_an_unplayed_one():
    live = ArrangedGame(dice=((2,),), tokens={"scarlet": "H22", "plum": "H21"})
    assert live.refuses(Walk("scarlet", "H21")) == "square_taken"
    assert set(live.view("scarlet").reach) == {"H24", "I21", "I23"}


def test_a_blocked_door_keeps_a_token_out():
    live = ArrangedGame(dice=((6,),), tokens={"scarlet": "G18", "plum": "G19"})
    assert live.refuses(Walk("scarlet", "lounge")) == "way_blocked"


def test_a_blocked_door_keeps_a_token_in_but_leaves_the_passage_and_waiting():
    live = ArrangedGame(tokens={"scarlet": "lounge", "plum": "G19"})
    assert live.refuses(Roll("scarlet")) == "boxed_in"
    assert live.refuses(TakePassage("scarlet")) is None
    assert live.refuses(MakeAccusation("scarlet", ENVELOPE)) is None
    live.play(EndTurn("scarlet"))
    assert live.turn == "mustard"


def test_with_no_walk_as_long_as_the_roll_the_longest_will_do():
    live = ArrangedGame(dice=((6,),), tokens={"scarlet": "A8", "plum": "C8", "green": "C9"})
    assert live.view("scarlet").reach == {"B9": 2}


def test_a_turn_cannot_be_skipped():
    live = ArrangedGame(tokens={"scarlet": "hall"})
    assert live.refuses(EndTurn("scarlet")) == "must_move"
    assert live.refuses(Stay("scarlet")) == "cannot_stay"


def test_nobody_moves_out_of_turn_or_twice():
    live = in_the_lounge()
    assert live.refuses(Walk("mustard", "B18")) == "not_your_turn"
    assert live.refuses(TakePassage("scarlet")) == "already_moved"


def test_a_passage_leads_to_the_opposite_corner_and_a_suggestion():
    live = ArrangedGame(tokens={"scarlet": "study"})
    assert kinds(live.play(TakePassage("scarlet"))) == ["Moved"]
    assert (live.view("scarlet").place, live.view("scarlet").step) == ("kitchen", "suggest")


def test_taking_the_passage_after_seeing_the_die_is_refused():
    live = ArrangedGame(tokens={"scarlet": "study"})
    assert live.view("scarlet").dice is None
    live.play(Roll("scarlet"))
    assert live.refuses(TakePassage("scarlet")) == "roll_stands"
    assert live.refuses(Roll("scarlet")) == "already_rolled"


@pytest.mark.parametrize("die", [1, 6])
def test_a_refusal_does_not_betray_the_die_before_the_choice(die):
    live = ArrangedGame(tokens={"scarlet": "study"}, dice=((die,),))
    assert {live.refuses(Walk("scarlet", place)) for place in BOARD.neighbours} == {"not_rolled"}


def summoned_mustard(**tokens):
    live = in_the_lounge(tokens=tokens)
    live.play(MakeSuggestion("scarlet", ("mustard", "rope", "lounge")))
    return live


def test_a_summoned_seat_may_stay_and_suggest():
    live = summoned_mustard()
    live.play(Stay("mustard"))
    assert live.view("mustard").step == "suggest"


def test_staying_to_suggest_again_is_refused():
    live = ArrangedGame("two_player=split", seats=("scarlet", "mustard"), tokens={"scarlet": "G19"}, envelope=ENVELOPE,
                      hands={"scarlet": ("mustard", "lounge")})  # fmt: skip
    live.play(Walk("scarlet", "lounge"), MakeSuggestion("scarlet", ("mustard", "rope", "lounge")), EndTurn("scarlet"))
    live.play(Stay("mustard"), EndTurn("mustard"))
    assert live.refuses(Stay("scarlet")) == "cannot_stay"
    live.idle()
    assert live.refuses(Stay("mustard")) == "cannot_stay"


def test_naming_a_token_already_in_the_room_earns_no_stay():
    assert summoned_mustard(mustard="lounge").refuses(Stay("mustard")) == "cannot_stay"


def test_staying_after_seeing_the_die_is_refused():
    live = summoned_mustard()
    live.play(Roll("mustard"))
    assert live.refuses(Stay("mustard")) == "roll_stands"
