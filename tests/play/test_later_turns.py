from games.play.messages import LaterTurnsNotKept, PlanSetAside
from games.play.prompts import AskAfterStanding, AskToGoAhead, AskToStepOut
from games.play.refusals import NothingAfterAccusing, TooManyTurns
from tests.play.typed_game import TypedGame

TWO = "Dining room, White with the knife. After that the Lounge, Plum with the rope."
AUTO = {seat: {"auto": True} for seat in ("scarlet", "mustard", "white", "green")}


def planned(game, seat="mustard"):
    plan = game.live.controls[seat].plan
    return [(*turn.ways, *(turn.suggestion or ())) for turn in plan.turns] if plan else []


def go_round(game):
    for seat in ("white", "green"):
        game.plays(seat, "ballroom, done")
    game.plays("scarlet", "hall, done")


def test_two_turns_play_one_after_the_other():
    game = TypedGame(dice=[5, 4, 4, 4, 6, 6], controls=AUTO)
    game.plays("mustard", TWO)
    game.plays("scarlet", "library, done")
    assert game.happened(type="suggested", cards=["white", "knife", "dining"])
    assert planned(game) == [("lounge", "plum", "rope")]
    go_round(game)
    assert game.happened(type="suggested", seat="mustard", cards=["plum", "rope", "lounge"])
    assert not planned(game)


def test_in_turn_the_first_is_played_and_the_second_is_kept():
    game = TypedGame()
    game.plays("scarlet", "hall, green with the knife. After that the study, plum with the pipe")
    assert game.happened(type="suggested", cards=["green", "knife", "hall"])
    assert planned(game, "scarlet") == [("study", "plum", "pipe")]


def test_a_walk_that_falls_short_goes_on_before_the_later_turn():
    game = TypedGame()
    game.plays("scarlet", "study, green with the knife. After that the hall, plum with the pipe")
    assert planned(game, "scarlet") == [("study", "green", "knife"), ("hall", "plum", "pipe")]


def test_a_later_turn_is_not_played_in_place_of_a_move_that_is_still_to_come():
    game = TypedGame(tokens={"scarlet": "study"})
    game.plays("scarlet", "roll, plum with the pipe. After that the hall, green with the knife")
    assert game.table.turn.seat == "scarlet" and not planned(game, "scarlet")
    assert any(isinstance(told, LaterTurnsNotKept) for told in game.told)


def test_after_that_adds_a_turn_up_to_three_and_cancel_drops_all():
    game = TypedGame()
    game.plays("mustard", TWO)
    game.plays("mustard", "After that take the passage, same again")
    assert planned(game)[2] == ("conservatory", "plum", "rope")
    assert game.types("mustard", "After that the ballroom, green with the pipe") == TooManyTurns(3)
    assert len(planned(game)) == 3
    game.plays("mustard", "cancel")
    assert not planned(game)


def test_nothing_follows_an_accusation():
    game = TypedGame()
    snag = game.types("mustard", "accuse plum, knife, library") or game.types("mustard", "After that go to the hall")
    assert snag == NothingAfterAccusing()


def test_a_question_about_one_turn_loses_neither():
    game = TypedGame()
    assert (
        game.types("mustard", "Dining room, White with the knife. After that the Lounge, suggest Plum").code
        == "incomplete"
    )
    game.plays("mustard", "rope")
    assert planned(game) == [("dining", "white", "knife"), ("lounge", "plum", "rope")]
    assert isinstance(
        game.types("mustard", "hall, white with the knife. Next turn hall, plum with the rope"), AskToStepOut
    )
    game.plays("mustard", "yes")
    assert planned(game) == [("hall", "white", "knife"), ("hall", "plum", "rope")]


def test_one_card_instead_changes_the_next_turn_alone():
    game = TypedGame()
    game.plays("mustard", TWO)
    game.types("mustard", "the revolver instead")
    game.plays("mustard", "yes")
    assert planned(game) == [("dining", "white", "revolver"), ("lounge", "plum", "rope")]


def test_a_later_turn_that_names_a_card_shown_since_stops_with_the_rest():
    game = TypedGame(dice=[5, 4, 4, 4, 6, 6], controls=AUTO)
    game.plays("mustard", "dining, white with the knife. After that lounge, white with the rope. After that hall")
    game.plays("scarlet", "library, done")
    go_round(game)
    assert isinstance(game.asked["mustard"], AskToGoAhead) and game.view("mustard").step == "move"
    game.plays("mustard", "yes")
    assert planned(game) == [("hall",)]


def test_a_suggestion_that_stands_stops_every_plan_at_once():
    game = TypedGame()
    game.plays("green", TWO)
    game.plays("scarlet", "library, plum with the rope. After that the hall, green with the knife")
    assert isinstance(game.asked["green"], AskAfterStanding) and not planned(game, "green")
    assert not planned(game, "scarlet") and any(isinstance(told, PlanSetAside) for told in game.told)
    game.plays("green", "yes")
    game.plays("scarlet", "done")
    assert len(planned(game, "green")) == 2
