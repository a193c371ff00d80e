import pytest

from games.rules import EndTurn, LookInEnvelope, MakeAccusation, MakeSuggestion, Roll, Walk
from games.rules.referee import call_off
from tests.rules.tables import ENVELOPE, HANDS, SEED, ArrangedGame, in_the_lounge


@pytest.mark.parametrize("cards", [("plum", "green", "white"), ("rope", "plum", "study"), ("plum", "rope", "attic")])
def test_three_suspects_or_any_other_non_triple_in_an_accusation_is_refused(cards):
    assert ArrangedGame().refuses(MakeAccusation("scarlet", cards)) == "not_a_triple"


def test_a_right_accusation_wins_drops_debts_and_reveals_everything():
    live = in_the_lounge()
    live.play(MakeSuggestion("scarlet", ("plum", "rope", "lounge")))
    assert live.view(None).solution is None
    live.play(MakeAccusation("mustard", ENVELOPE))
    assert (live.table.winner, live.table.ending, live.table.debts) == ("mustard", "solved", ())
    solution = live.view(None).solution
    assert (solution.envelope, solution.hands, solution.seed) == (ENVELOPE, HANDS, SEED)
    assert live.refuses(Roll("white")) == call_off(live.game).code == "game_over"


def test_a_walk_to_a_corridor_square_can_keep_the_turn_for_an_accusation():
    live = ArrangedGame(dice=((1,),))
    live.play(Walk("scarlet", "H24", to_accuse=True), MakeAccusation("scarlet", ENVELOPE))
    assert live.table.winner == "scarlet"


def test_a_wrong_accuser_takes_no_more_turns():
    live = ArrangedGame()
    live.blunder()
    live.idle(2)
    assert live.turn == "mustard"
    assert live.refuses(MakeAccusation("scarlet", ENVELOPE)) == "eliminated"


def test_a_wrong_accuser_steps_out_of_the_doorway():
    live = ArrangedGame(tokens={"scarlet": "G19"})
    live.blunder()
    assert live.table.tokens["scarlet"] == "lounge"


def test_only_a_wrong_accuser_sees_the_envelope_and_only_by_asking():
    live = ArrangedGame()
    assert live.refuses(LookInEnvelope("scarlet")) == "no_peeking"
    live.blunder()
    assert live.view("scarlet").envelope is None
    live.play(LookInEnvelope("scarlet"))
    assert [live.view(seat).envelope for seat in (*HANDS, None)] == [ENVELOPE, None, None, None]
    assert live.play(LookInEnvelope("scarlet")) == []


def test_every_seat_wrong_ends_the_case_unsolved():
    live = ArrangedGame()
    for _ in HANDS:
        live.blunder()
    assert (live.table.ending, live.table.winner) == ("all_wrong", None)


def test_twenty_quiet_rounds_end_the_case():
    live = ArrangedGame()
    live.idle(20 * 3 - 1)
    assert not live.table.over
    live.idle()
    assert (live.table.ending, live.table.winner) == ("stalled", None)


def test_a_suggestion_starts_the_quiet_rounds_again():
    live = in_the_lounge(hands={"scarlet": ("lounge",)})
    live.play(MakeSuggestion("scarlet", ("plum", "rope", "lounge")), EndTurn("scarlet"))
    live.idle(2 + 20 * 3 - 1)
    assert not live.table.over
    live.idle()
    assert live.table.ending == "stalled"
