import pytest

from games.rules import LookInEnvelope, MakeAccusation, MakeSuggestion, ShowCard
from games.rules.events import Rolled
from games.rules.referee import rewind
from tests.rules.tables import ENVELOPE, Sitting, in_the_lounge


def test_a_rewind_restores_the_table_and_rolls_the_same_dice():
    sitting = Sitting()
    tokens = sitting.table.tokens
    sitting.idle(8)
    again = sitting.take(rewind(sitting.game, 1))[0].n
    assert (sitting.table.tokens, sitting.table.turn.number) == (tokens, 1)
    sitting.idle(8)
    rolls = [event for event in sitting.game.events if isinstance(event, Rolled)]
    assert [r.dice for r in rolls if r.n < again] == [r.dice for r in rolls if r.n > again]


def test_cards_seen_stay_seen_and_a_card_owed_again_is_asked_again():
    sitting = in_the_lounge()
    sitting.play(MakeSuggestion("scarlet", ("green", "pipe", "lounge")), ShowCard("mustard", "scarlet", "pipe"))
    sitting.take(rewind(sitting.game, 2))
    assert sitting.view("scarlet").seen == {"pipe": "mustard"}
    (debt,) = sitting.view("mustard").owed
    assert sitting.view("mustard").default_card(debt) == "pipe"


def test_a_rewind_undoes_a_wrong_accusation():
    sitting = Sitting()
    sitting.blunder()
    sitting.take(rewind(sitting.game, 1))
    assert (sitting.turn, sitting.table.out) == ("scarlet", frozenset())


def test_no_rewind_goes_past_a_peek():
    sitting = Sitting()
    sitting.blunder()
    sitting.play(LookInEnvelope("scarlet"))
    sitting.idle(2)
    assert rewind(sitting.game, 1).code == rewind(sitting.game, 2).code == "envelope_seen"
    sitting.take(rewind(sitting.game, 3))
    assert sitting.turn == "white"


def test_no_rewind_after_the_end():
    sitting = Sitting()
    sitting.play(MakeAccusation("scarlet", ENVELOPE))
    assert rewind(sitting.game, 1).code == "game_over"


@pytest.mark.parametrize("turn", [0, 3])
def test_only_turns_still_in_force_can_be_gone_back_to(turn):
    sitting = Sitting()
    sitting.idle(4)
    sitting.take(rewind(sitting.game, 2))
    assert rewind(sitting.game, turn).code == "no_such_turn"
