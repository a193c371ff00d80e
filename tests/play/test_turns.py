import pytest

from games.play.messages import NotThereYet
from games.play.refusals import RefusedAfterRoll
from games.rules.messages import WrongRoom
from games.words import Words
from tests.play.typed_game import TypedGame

IN_KITCHEN = {"scarlet": "kitchen"}


@pytest.mark.parametrize(
    "text",
    [
        "library, suggest green with the wrench",
        "suggest green with the wrench in the library",
        "wrench library green",
        "Library\nGreen\nWrench",
        "study or library, green with the wrench",
    ],
)
def test_a_whole_turn_in_one_reply(text):
    game = TypedGame()
    game.plays("scarlet", text)
    assert game.happened(type="moved", token="scarlet", to="library", by="walk")
    assert game.happened(type="suggested", cards=["green", "wrench", "library"])
    assert game.table.turn.seat == "mustard"


def test_entering_a_room_asks_for_the_suggestion():
    game = TypedGame()
    game.plays("scarlet", "library")
    assert game.view().step == "suggest"
    game.plays("scarlet", "library, plum with the rope")
    assert game.happened(type="suggested", cards=["plum", "rope", "library"])


def test_suggesting_another_room_than_ones_own_is_refused():
    game = TypedGame()
    game.plays("scarlet", "hall")
    snag = game.types("scarlet", "suggest plum with the rope in the library")
    assert snag == WrongRoom("hall")
    assert not game.news


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("go to the hall, suggest plum with the rope in the library", "wrong_room"),
        ("go P19, suggest plum with the rope", "not_in_a_room"),
        ("go to the hall, go to the library", "two_moves"),
        ("library, suggest plum with the rope, accuse plum with the knife in the library", "suggest_and_accuse"),
        ("go H20", "out_of_reach"),
        ("go P17", "same_place"),
        ("go A1", "no_such_square"),
        ("passage", "no_passage"),
        ("stay", "cannot_stay"),
        ("done", "must_move"),
        ("pass", "must_move"),
        ("roll", "already_rolled"),
        ("peek", "no_peeking"),
        ("lock hall", "no_key"),
        ("yes", "nothing_to_confirm"),
        ("accuse if nobody disproves", "no_suggestion"),
        ("library, suggest plum with the rope, show rope", "nothing_owed"),
    ],
)
def test_orders_apply_whole_or_not_at_all(text, code):
    game = TypedGame()
    assert game.types("scarlet", text).code == code
    assert not game.news and not game.plan()


@pytest.mark.parametrize(
    ("first", "question", "second"),
    [
        ("suggest plum with the rope", "In the Library or the Hall?", "Hall"),
        ("Hall, Professor Plum", "With which weapon?", "the rope"),
        ("suggest the rope in the hall", "Which suspect?", "plum"),
        ("suggest plum", "With which weapon?", "the rope in the hall"),
    ],
)
def test_a_draft_is_kept_and_a_card_completes_it(first, question, second):
    game = TypedGame()
    assert Words(game.table.edition)(game.types("scarlet", first)) == question
    assert not game.news
    game.plays("scarlet", second)
    assert game.happened(type="suggested", cards=["plum", "rope", "hall"])


def test_new_orders_replace_a_draft():
    game = TypedGame()
    game.types("scarlet", "Hall, Professor Plum")
    game.plays("scarlet", "library, green with the knife")
    assert game.happened(type="suggested", cards=["green", "knife", "library"])


def test_a_room_behind_the_passage_is_reached_without_seeing_the_die():
    game = TypedGame(tokens=IN_KITCHEN)
    game.plays("scarlet", "study, scarlet with the wrench")
    assert game.happened(type="moved", to="study", by="passage")
    assert not game.happened(type="rolled", seat="scarlet")


def test_learning_the_die_from_a_refusal_forfeits_the_passage():
    game = TypedGame(tokens=IN_KITCHEN, dice=[1])
    snag = game.types("scarlet", "go G8")
    assert isinstance(snag, RefusedAfterRoll)
    assert [event["type"] for event in game.news] == ["rolled"]
    assert game.types("scarlet", "passage").code == "roll_stands"
    game.plays("scarlet", "study")
    assert game.happened(type="moved", to="E8", by="walk")


@pytest.mark.parametrize(
    "text", ["go X20", "kitchen, plum, rope", "go G8, accuse plum knife library", "ballroom, plum"]
)
def test_what_fails_whatever_the_die_does_not_roll_it(text):
    snags = set()
    for die in range(1, 7):
        game = TypedGame(tokens=IN_KITCHEN, dice=[die])
        snags.add(game.types("scarlet", text))
        assert not game.news and game.view().passage == "study"
    assert len(snags) == 1 and None not in snags


def test_a_bare_roll_shows_the_die_and_keeps_the_suggestion_as_a_draft():
    game = TypedGame(tokens={"scarlet": "lounge", "mustard": "A18"}, dice=[4])
    game.plays("scarlet", "roll, suggest plum with the rope")
    assert game.view().dice == (4,)
    game.plays("scarlet", "dining room")
    assert game.happened(type="suggested", cards=["plum", "rope", "dining"])


def test_the_room_just_left_is_offered_as_a_round_trip_and_never_taken_unasked():
    game = TypedGame(tokens={"scarlet": "library"}, dice=[1, 1, 1, 1, 1])
    assert game.types("scarlet", "library, plum with the revolver").code == "must_leave"
    assert not game.news
    game.plays("scarlet", "yes")
    assert game.table.tokens["scarlet"] in ("U14", "Q17")
    game.others_pass_by()
    assert game.happened(type="suggested", cards=["plum", "revolver", "library"])


def test_a_summoned_seat_stays_to_suggest_again():
    game = TypedGame()
    game.plays("scarlet", "hall, mustard with the pipe")
    game.plays("mustard", "peacock with the candlestick")
    assert game.happened(type="suggested", cards=["peacock", "candlestick", "hall"])
    assert not game.happened(type="rolled", seat="mustard")


def test_a_blocked_door_is_headed_for_and_explained():
    game = TypedGame(tokens={"scarlet": "H20", "plum": "G19"}, dice=[3])
    game.plays("scarlet", "lounge, plum with the rope")
    assert game.told == [NotThereYet("lounge", game.view().place, None)]
    assert game.plan().ways == ("lounge",)


def test_a_seat_that_is_boxed_in_can_only_end_its_turn():
    game = TypedGame(tokens={"scarlet": "H25", "plum": "H24"})
    assert game.types("scarlet", "lounge").code == "boxed_in"
    game.plays("scarlet", "done")
    assert game.table.turn.seat == "mustard"


def test_done_ends_the_turn_and_what_follows_it_is_the_next_plan():
    game = TypedGame()
    game.plays("scarlet", "library, plum with the rope")
    game.plays("scarlet", "done. Then the hall, green with the knife")
    assert game.table.turn.seat == "mustard"
    assert game.plan().suggestion == ("green", "knife")


def test_with_nine_moves_a_suggestion_that_cannot_be_paid_for_waits_a_turn():
    game = TypedGame("movement=nine_moves")
    game.plays("scarlet", "study, plum with the pipe")
    assert game.table.tokens["scarlet"] == "study" and not game.happened(type="suggested")
    game.others_pass_by()
    assert game.happened(type="suggested", cards=["plum", "pipe", "study"])


def test_with_nine_moves_an_accusation_that_cannot_be_paid_for_is_refused():
    game = TypedGame("movement=nine_moves")
    assert game.types("scarlet", "go to the study, accuse plum knife library, confirm").code == "no_points"
    assert not game.news
