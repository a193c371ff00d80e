import pytest

from games.orders import kinds as o
from games.play.messages import VerbatimPrompt
from games.play.prompts import KnownInnocent
from tests.play.typed_game import TypedGame


def test_a_guess_is_held_for_confirm():
    game = TypedGame()
    question = game.types("scarlet", "I accuse Green with the knife in the library")
    assert question.code == "confirm_accusation" and not question.innocent and not game.news
    game.plays("scarlet", "confirm")
    assert game.happened(type="accused", cards=["green", "knife", "library"], correct=False)


@pytest.mark.parametrize(("answer", "result"), [("accuse", "accused"), ("suggest", "suggested"), ("no", None)])
def test_the_question_offers_suggesting_instead(answer, result):
    game = TypedGame()
    game.types("scarlet", "accuse green with the knife in the library")
    game.plays("scarlet", answer)
    assert {"accused", "suggested"} & {event["type"] for event in game.news} == {result} - {None}


def test_an_expert_need_not_be_asked_twice():
    game = TypedGame()
    game.plays("scarlet", "accuse plum knife library confirm")
    assert game.table.winner == "scarlet"


def test_confirm_in_the_same_orders_does_not_cover_ones_own_card():
    game = TypedGame()
    assert KnownInnocent("rope", "held") in game.types("scarlet", "accuse plum rope library confirm").innocent
    assert not game.news
    game.plays("scarlet", "yes")
    assert "scarlet" in game.table.out


def test_a_card_that_was_shown_or_lies_open_is_pointed_out():
    game = TypedGame("accuse_after_disproof=true")
    game.plays("scarlet", "library, mustard with the knife")
    game.plays("mustard", "show mustard")
    assert KnownInnocent("mustard", "seen") in game.types("scarlet", "accuse mustard knife library confirm").innocent
    game = TypedGame("leftovers=face_up", hands={}, face_up=["green", "pipe"])
    assert KnownInnocent("green", "face_up") in game.types("scarlet", "accuse green knife library confirm").innocent


@pytest.mark.parametrize("text", ["accuse plum with the knife in the library", "accuse", "accuse if nobody disproves"])
def test_the_suggestion_that_has_just_stood_needs_no_confirm(text):
    game = TypedGame()
    game.plays("scarlet", "library, plum with the knife")
    game.plays("scarlet", text)
    assert game.table.winner == "scarlet"


def test_accuse_if_nobody_disproves_wins_at_once():
    game = TypedGame()
    game.plays("scarlet", "library, suggest plum with the knife, accuse if nobody disproves")
    assert game.table.winner == "scarlet"


@pytest.mark.parametrize("ending", ["", ", confirm", ", done"])
def test_accuse_if_nobody_disproves_with_ones_own_card_asks(ending):
    game = TypedGame()
    game.plays("scarlet", f"library, suggest plum with the rope, accuse if nobody disproves{ending}")
    assert game.happened(type="suggested") and not game.happened(type="accused")
    assert KnownInnocent("rope", "held") in game.asked["scarlet"].innocent
    assert game.view().step == "close"


@pytest.mark.parametrize("options", [(), ("accuse_after_disproof=true",)])
def test_a_disproof_voids_the_conditional_accusation(options):
    game = TypedGame(*options, controls={"mustard": {"auto": True}})
    game.plays("scarlet", "library, suggest mustard with the knife, accuse if nobody disproves")
    assert game.happened(type="shown") and not game.happened(type="accused")


def test_an_accusation_from_the_corridor_goes_with_the_walk():
    game = TypedGame()
    game.plays("scarlet", "go P12, accuse plum knife library, confirm")
    assert [event["type"] for event in game.news] == ["moved", "accused", "ended"]


def test_a_planned_guess_is_checked_when_it_would_be_made():
    game = TypedGame()
    game.plays("mustard", "accuse plum with the knife in the library")
    game.plays("scarlet", "library, done")
    assert not game.happened(type="accused")
    game.plays("mustard", "confirm")
    assert game.table.winner == "mustard"


def test_a_confirmed_planned_accusation_stops_at_a_card_seen_since():
    game = TypedGame(dice=[5, 1, 1, 1, 1])
    game.plays("scarlet", "library, mustard with the knife")
    game.plays("scarlet", "accuse mustard knife library confirm")
    game.plays("mustard", "stay, done")
    game.plays("white", "ballroom, done")
    game.plays("green", "ballroom, done")
    assert not game.table.out
    assert KnownInnocent("mustard", "seen") in game.asked["scarlet"].innocent


def test_only_a_wrong_accuser_looks_in_the_envelope_and_only_by_asking():
    game = TypedGame()
    game.plays("scarlet", "accuse green knife library confirm")
    assert game.view().envelope is None
    assert game.types("scarlet", "hall, plum, rope").code == "eliminated"
    game.plays("scarlet", "peek")
    assert game.view().envelope == ("plum", "knife", "library")
    assert game.view("mustard").envelope is None


def test_no_ends_the_turn_only_when_the_suggestion_that_stood_is_known_to_be_wrong():
    bluffing = TypedGame()
    bluffing.plays("scarlet", "library, plum with the rope")
    assert bluffing.types("scarlet", "yes").code == "accuse_or_end"
    bluffing.plays("scarlet", "no thanks")
    assert bluffing.table.turn.seat == "mustard"

    winning = TypedGame()
    winning.plays("scarlet", "library, plum with the knife")
    assert winning.types("scarlet", "no").code == winning.types("scarlet", "yes").code == "accuse_or_end"
    assert winning.view().step == "close"


def test_a_question_stored_as_a_sentence_is_still_answered_by_its_code():
    game = TypedGame()
    held = (o.Accuse("plum", "knife", "library"), o.Confirm())
    game.asked["scarlet"] = VerbatimPrompt("confirm_accusation", "Reply CONFIRM to accuse.", on_yes=held)
    game.plays("scarlet", "suggest")
    assert game.happened(type="suggested", cards=["plum", "knife", "library"])
