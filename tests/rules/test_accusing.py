import pytest

from games.rules import EndTurn, LookInEnvelope, MakeAccusation, MakeSuggestion, Roll, Walk
from games.rules.referee import call_off
from tests.rules.tables import ENVELOPE, HANDS, SEED, Sitting, in_the_lounge


@pytest.mark.parametrize("cards", [("plum", "green", "white"), ("rope", "plum", "study"), ("plum", "rope", "attic")])
def test_three_suspects_or_any_other_non_triple_in_an_accusation_is_refused(cards):
    assert Sitting().refuses(MakeAccusation("scarlet", cards)) == "not_a_triple"


def test_a_right_accusation_wins_drops_debts_and_reveals_everything():
    sitting = in_the_lounge()
    sitting.play(MakeSuggestion("scarlet", ("plum", "rope", "lounge")))
    assert sitting.view(None).solution is None
    sitting.play(MakeAccusation("mustard", ENVELOPE))
    assert (sitting.table.winner, sitting.table.ending, sitting.table.debts) == ("mustard", "solved", ())
    solution = sitting.view(None).solution
    assert (solution.envelope, solution.hands, solution.seed) == (ENVELOPE, HANDS, SEED)
    assert sitting.refuses(Roll("white")) == call_off(sitting.game).code == "game_over"


def test_a_walk_to_a_corridor_square_can_keep_the_turn_for_an_accusation():
    sitting = Sitting(dice=((1,),))
    sitting.play(Walk("scarlet", "H24", to_accuse=True), MakeAccusation("scarlet", ENVELOPE))
    assert sitting.table.winner == "scarlet"


def test_a_wrong_accuser_takes_no_more_turns():
    sitting = Sitting()
    sitting.blunder()
    sitting.idle(2)
    assert sitting.turn == "mustard"
    assert sitting.refuses(MakeAccusation("scarlet", ENVELOPE)) == "eliminated"


def test_a_wrong_accuser_steps_out_of_the_doorway():
    sitting = Sitting(tokens={"scarlet": "G19"})
    sitting.blunder()
    assert sitting.table.tokens["scarlet"] == "lounge"


def test_only_a_wrong_accuser_sees_the_envelope_and_only_by_asking():
    sitting = Sitting()
    assert sitting.refuses(LookInEnvelope("scarlet")) == "no_peeking"
    sitting.blunder()
    assert sitting.view("scarlet").envelope is None
    sitting.play(LookInEnvelope("scarlet"))
    assert [sitting.view(seat).envelope for seat in (*HANDS, None)] == [ENVELOPE, None, None, None]
    assert sitting.play(LookInEnvelope("scarlet")) == []


def test_every_seat_wrong_ends_the_case_unsolved():
    sitting = Sitting()
    for _ in HANDS:
        sitting.blunder()
    assert (sitting.table.ending, sitting.table.winner) == ("all_wrong", None)


def test_twenty_quiet_rounds_end_the_case():
    sitting = Sitting()
    sitting.idle(20 * 3 - 1)
    assert not sitting.table.over
    sitting.idle()
    assert (sitting.table.ending, sitting.table.winner) == ("stalled", None)


def test_a_suggestion_starts_the_quiet_rounds_again():
    sitting = in_the_lounge(hands={"scarlet": ("lounge",)})
    sitting.play(MakeSuggestion("scarlet", ("plum", "rope", "lounge")), EndTurn("scarlet"))
    sitting.idle(2 + 20 * 3 - 1)
    assert not sitting.table.over
    sitting.idle()
    assert sitting.table.ending == "stalled"
