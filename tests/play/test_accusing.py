import pytest

from tests.play.sittings import Parlour


def test_a_guess_is_held_for_confirm():
    parlour = Parlour()
    question = parlour.types("scarlet", "I accuse Green with the knife in the library")
    assert "one final guess" in question.sentence and not parlour.news
    parlour.plays("scarlet", "confirm")
    assert parlour.happened(type="accused", cards=["green", "knife", "library"], correct=False)


@pytest.mark.parametrize(("answer", "result"), [("accuse", "accused"), ("suggest", "suggested"), ("no", None)])
def test_the_question_offers_suggesting_instead(answer, result):
    parlour = Parlour()
    parlour.types("scarlet", "accuse green with the knife in the library")
    parlour.plays("scarlet", answer)
    assert {"accused", "suggested"} & {event["type"] for event in parlour.news} == {result} - {None}


def test_an_expert_need_not_be_asked_twice():
    parlour = Parlour()
    parlour.plays("scarlet", "accuse plum knife library confirm")
    assert parlour.table.winner == "scarlet"


def test_confirm_in_the_same_orders_does_not_cover_ones_own_card():
    parlour = Parlour()
    assert "you hold the Rope" in parlour.types("scarlet", "accuse plum rope library confirm").text
    assert not parlour.news
    parlour.plays("scarlet", "yes")
    assert "scarlet" in parlour.table.out


def test_a_card_that_was_shown_or_lies_open_is_pointed_out():
    parlour = Parlour("accuse_after_disproof=true")
    parlour.plays("scarlet", "library, mustard with the knife")
    parlour.plays("mustard", "show mustard")
    assert "you have been shown Mustard" in parlour.types("scarlet", "accuse mustard knife library confirm").text
    parlour = Parlour("leftovers=face_up", hands={}, face_up=["green", "pipe"])
    assert "Green is lying face up" in parlour.types("scarlet", "accuse green knife library confirm").text


@pytest.mark.parametrize("text", ["accuse plum with the knife in the library", "accuse", "accuse if nobody disproves"])
def test_the_suggestion_that_has_just_stood_needs_no_confirm(text):
    parlour = Parlour()
    parlour.plays("scarlet", "library, plum with the knife")
    parlour.plays("scarlet", text)
    assert parlour.table.winner == "scarlet"


def test_accuse_if_nobody_disproves_wins_at_once():
    parlour = Parlour()
    parlour.plays("scarlet", "library, suggest plum with the knife, accuse if nobody disproves")
    assert parlour.table.winner == "scarlet"


@pytest.mark.parametrize("ending", ["", ", confirm", ", done"])
def test_accuse_if_nobody_disproves_with_ones_own_card_asks(ending):
    parlour = Parlour()
    parlour.plays("scarlet", f"library, suggest plum with the rope, accuse if nobody disproves{ending}")
    assert parlour.happened(type="suggested") and not parlour.happened(type="accused")
    assert "you hold the Rope" in parlour.asked["scarlet"].text
    assert parlour.view().step == "close"


@pytest.mark.parametrize("options", [(), ("accuse_after_disproof=true",)])
def test_a_disproof_voids_the_conditional_accusation(options):
    parlour = Parlour(*options, controls={"mustard": {"auto": True}})
    parlour.plays("scarlet", "library, suggest mustard with the knife, accuse if nobody disproves")
    assert parlour.happened(type="shown") and not parlour.happened(type="accused")


def test_an_accusation_from_the_corridor_goes_with_the_walk():
    parlour = Parlour()
    parlour.plays("scarlet", "go P12, accuse plum knife library, confirm")
    assert [event["type"] for event in parlour.news] == ["moved", "accused", "ended"]


def test_a_planned_guess_is_checked_when_it_would_be_made():
    parlour = Parlour()
    parlour.plays("mustard", "accuse plum with the knife in the library")
    parlour.plays("scarlet", "library, done")
    assert not parlour.happened(type="accused")
    parlour.plays("mustard", "confirm")
    assert parlour.table.winner == "mustard"


def test_a_confirmed_planned_accusation_stops_at_a_card_seen_since():
    parlour = Parlour(dice=[5, 1, 1, 1, 1])
    parlour.plays("scarlet", "library, mustard with the knife")
    parlour.plays("scarlet", "accuse mustard knife library confirm")
    parlour.plays("mustard", "stay, done")
    parlour.plays("white", "ballroom, done")
    parlour.plays("green", "ballroom, done")
    assert not parlour.table.out
    assert "you have been shown Mustard" in parlour.asked["scarlet"].text


def test_only_a_wrong_accuser_looks_in_the_envelope_and_only_by_asking():
    parlour = Parlour()
    parlour.plays("scarlet", "accuse green knife library confirm")
    assert parlour.view().envelope is None
    assert parlour.types("scarlet", "hall, plum, rope").code == "eliminated"
    parlour.plays("scarlet", "peek")
    assert parlour.view().envelope == ("plum", "knife", "library")
    assert parlour.view("mustard").envelope is None


def test_no_ends_the_turn_only_when_the_suggestion_that_stood_is_known_to_be_wrong():
    bluffing = Parlour()
    bluffing.plays("scarlet", "library, plum with the rope")
    assert bluffing.types("scarlet", "yes").code == "accuse_or_end"
    bluffing.plays("scarlet", "no thanks")
    assert bluffing.table.turn.seat == "mustard"

    winning = Parlour()
    winning.plays("scarlet", "library, plum with the knife")
    assert winning.types("scarlet", "no").code == winning.types("scarlet", "yes").code == "accuse_or_end"
    assert winning.view().step == "close"
