import pytest

from games.play.refusals import NoLongerOwed
from tests.play.typed_game import TypedGame


@pytest.fixture
def owing():
    """Ben owes Ann the Hall or the Lead Pipe, and it is his turn."""
    game = TypedGame(dice=[5, 1, 1, 1, 1])
    game.plays("scarlet", "hall, plum with the pipe")
    return game


@pytest.mark.parametrize("text", ["show pipe", "show the lead pipe to ann", "Lead Pipe", "I have the pipe"])
def test_a_card_is_shown_while_play_goes_on(owing, text):
    owing.plays("mustard", text)
    assert owing.view().seen == {"pipe": "mustard"}
    assert owing.view("mustard").step == "move"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("show pipe, show hall", "one_card_only"),
        ("show mustard", "cannot_show"),
        ("show plum", "cannot_show"),
        ("show pipe to cat", "nothing_owed"),
        ("show", "which_card"),
        ("hall", "show_or_go"),
    ],
)
def test_nothing_is_shown_on_a_doubt(owing, text, code):
    assert owing.types("mustard", text).code == code
    assert not owing.news


def test_show_answers_show_or_walk(owing):
    owing.types("mustard", "hall")
    owing.plays("mustard", "show")
    assert owing.view().seen == {"hall": "mustard"}


def test_out_of_turn_a_bare_room_is_the_card():
    game = TypedGame(tokens={"scarlet": "W14"})
    game.plays("scarlet", "billiard room, plum with the knife")
    game.plays("white", "billiard room")
    assert game.view().seen == {"billiard": "white"} and not game.plan("white")


def test_a_later_seat_cannot_disprove_first():
    game = TypedGame()
    game.plays("scarlet", "hall, white with the revolver")
    assert game.types("white", "show white").code == "nothing_owed"


def test_a_holder_with_one_card_is_asked_all_the_same():
    game = TypedGame()
    game.plays("scarlet", "library, plum with the pipe")
    assert game.view("mustard").owed and not game.view().seen


def test_playing_ones_turn_shows_the_default_card(owing):
    view = owing.view("mustard")
    owing.plays("mustard", "dining, done")
    assert owing.view().seen == {view.default_card(view.owed[0]): "mustard"}


@pytest.mark.parametrize("card", ["pipe", "hall"])
def test_one_reply_shows_a_card_and_plays_the_turn(owing, card):
    owing.plays("mustard", f"show {card}. Then dining room, green with the rope")
    assert owing.view().seen == {card: "mustard"}
    assert owing.happened(type="suggested", seat="mustard")


def test_a_bare_roll_and_a_plan_show_nothing():
    game = TypedGame(tokens={"mustard": "kitchen"})
    game.plays("scarlet", "hall, plum with the pipe")
    game.plays("mustard", "roll")
    assert game.view("mustard").owed
    game = TypedGame()
    game.plays("mustard", "dining, done")
    game.plays("scarlet", "hall, plum with the pipe")
    assert game.table.turn.seat == "white" and game.view("mustard").owed


def test_the_next_turn_of_the_suggester_waits_for_the_card():
    game = TypedGame()
    for seat, room in (("mustard", "dining"), ("white", "ballroom"), ("green", "ballroom")):
        game.plays(seat, f"{room}, done")
    game.plays("scarlet", "hall, plum with the pipe")
    assert game.table.turn.seat == "green" and not any(game.view(seat).step for seat in game.table.seats)
    game.plays("mustard", "show hall")
    assert game.view().step == "move"


@pytest.mark.parametrize(("auto", "shown"), [(None, True), (False, False)])
def test_an_eliminated_seat_still_disproves_by_itself_unless_it_turns_auto_off(auto, shown):
    game = TypedGame(controls={"scarlet": {"auto": auto}})
    game.plays("scarlet", "accuse green knife library confirm")
    game.plays("mustard", "dining, plum with the rope")
    assert game.happened(type="disproved", seat="scarlet")
    assert game.happened(type="shown", card="rope") == shown


def test_a_card_named_too_late_is_not_taken_for_a_move(owing):
    asked = owing.n
    owing.plays("mustard", "show pipe")
    snag = owing.types("mustard", "hall", asked)
    assert snag == NoLongerOwed("scarlet", "pipe")
    assert not owing.news


def test_a_show_that_answers_a_mail_from_before_the_debt_is_stale(owing):
    assert owing.types("mustard", "show pipe", 2).code == "stale"
    owing.plays("mustard", "yes", owing.n)
    assert owing.view().seen == {"pipe": "mustard"}


def test_with_accuse_after_disproof_done_need_not_wait_but_the_next_turn_does():
    game = TypedGame("accuse_after_disproof=true")
    game.plays("scarlet", "hall, plum with the pipe")
    assert game.types("scarlet", "accuse plum knife library confirm").code == "card_awaited"
    game.plays("scarlet", "done")
    assert game.table.turn.seat == "scarlet"
    game.plays("mustard", "show hall")
    assert game.view("mustard").step == "move"
