import pytest

from games.rules import LookInEnvelope, MakeAccusation, MakeSuggestion, ShowCard
from games.rules.events import Rewound, Rolled, TurnBegan
from games.rules.referee import rewind
from tests.rules.tables import ENVELOPE, ArrangedGame, in_the_lounge


def test_a_rewind_restores_the_table_and_rolls_the_same_dice():
    live = ArrangedGame()
    tokens = live.table.tokens
    live.idle(8)
    again = live.take(rewind(live.game, 1))[0].n
    assert (live.table.tokens, live.table.turn.number) == (tokens, 1)
    live.idle(8)
    rolls = [event for event in live.game.events if isinstance(event, Rolled)]
    assert [r.dice for r in rolls if r.n < again] == [r.dice for r in rolls if r.n > again]


@pytest.fixture
def asked():
    live = in_the_lounge()
    live.play(MakeSuggestion("scarlet", ("green", "pipe", "lounge")))
    return live


def test_a_card_that_was_shown_stays_shown_however_often_the_game_goes_back(asked):
    asked.play(ShowCard("mustard", "scarlet", "pipe"))
    for _ in range(2):
        asked.take(rewind(asked.game, 2))
        assert asked.refuses(ShowCard("mustard", "scarlet", "green")) == "nothing_owed"
        assert asked.view("scarlet").seen == {"pipe": "mustard"}
        assert asked.view("white").inquiries[0].card is None


def test_a_card_that_was_still_owed_stays_owed(asked):
    debts = asked.table.debts
    asked.take(rewind(asked.game, 2))
    assert asked.table.debts == debts != ()


def test_a_rewind_stored_by_the_first_release_still_has_the_card_owed_again(asked):
    to = asked.table.turn.began - 1
    asked.play(ShowCard("mustard", "scarlet", "pipe"))
    asked.take((Rewound(to, n=asked.game.n + 1), TurnBegan("mustard", n=asked.game.n + 2)))
    (debt,) = asked.view("mustard").owed
    assert asked.view("mustard").default_card(debt) == "pipe"


def test_a_rewind_undoes_a_wrong_accusation():
    live = ArrangedGame()
    live.blunder()
    live.take(rewind(live.game, 1))
    assert (live.turn, live.table.out) == ("scarlet", frozenset())


def test_no_rewind_goes_past_a_peek():
    live = ArrangedGame()
    live.blunder()
    live.play(LookInEnvelope("scarlet"))
    live.idle(2)
    assert rewind(live.game, 1).code == rewind(live.game, 2).code == "envelope_seen"
    live.take(rewind(live.game, 3))
    assert live.turn == "white"


def test_no_rewind_after_the_end():
    live = ArrangedGame()
    live.play(MakeAccusation("scarlet", ENVELOPE))
    assert rewind(live.game, 1).code == "game_over"


@pytest.mark.parametrize("turn", [0, 3])
def test_only_turns_still_in_force_can_be_gone_back_to(turn):
    live = ArrangedGame()
    live.idle(4)
    live.take(rewind(live.game, 2))
    assert rewind(live.game, turn).code == "no_such_turn"
