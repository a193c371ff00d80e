import pytest

from games.display.narration import story, verdict
from games.rules import MakeAccusation, MakeSuggestion, Options, Setup, ShowCard, Walk, load_edition, new_game, referee
from games.rules import events as e
from games.rules.referee import call_off, rewind
from tests.display.positions import TABLES, names_in, played

NAMES = {"scarlet": "Ann", "mustard": "Ben", "white": "Cat"}
SETUP = Setup(
    envelope=("plum", "knife", "library"),
    hands={
        "scarlet": ("peacock", "rope", "wrench", "kitchen", "study", "scarlet"),
        "mustard": ("mustard", "pipe", "ballroom", "dining", "lounge", "white"),
        "white": ("green", "revolver", "hall", "candlestick", "conservatory", "billiard"),
    },
    tokens={"scarlet": "P17"},
    dice=((5,), (2,), (2,)),
)


def act(game, *actions):
    for action in actions:
        game = game.after(referee(game, action))
    return game


def walk_on(game):
    seat = game.table.turn.seat
    return act(game, Walk(seat, next(iter(game.view(seat).reach))))


def lines(game, seat, since=0):
    return [line for entry in story(game.view(seat), NAMES, since) for line in entry.lines]


@pytest.fixture
def asked():
    game = new_game(load_edition("classic"), Options(story=False), NAMES, "ab" * 32, SETUP)
    return act(game, Walk("scarlet", "hall"), MakeSuggestion("scarlet", ("green", "rope", "hall")))


def test_a_card_shown_is_told_to_its_two_seats_alone(asked):
    game = act(asked, ShowCard("white", "scarlet", "green"))
    assert lines(game, "scarlet") == [
        "You rolled a 5 and entered the Hall.",
        "You asked: Green / Rope / Hall",
        "Result: Ben passed; Cat showed you the Green card",
    ]
    assert lines(game, "white")[-1] == "Result: Ben passed; you showed Ann the Green card"
    assert lines(game, "mustard")[-1] == "Result: you passed; Cat disproved it"
    assert lines(game, None)[-1] == "Result: Ben passed; Cat disproved it"


def test_a_card_for_a_suggestion_already_told_is_an_entry_of_its_own(asked):
    game = act(asked, ShowCard("white", "scarlet", "hall"))
    assert lines(game, "scarlet", asked.n) == ["Cat showed you the Hall."]
    assert lines(game, "mustard", asked.n) == []


def test_a_summons_is_told_to_everyone():
    game = new_game(load_edition("classic"), Options(story=False), NAMES, "ab" * 32, SETUP)
    game = act(game, Walk("scarlet", "hall"), MakeSuggestion("scarlet", ("mustard", "rope", "hall")))
    assert "That brought you into the Hall." in lines(game, "mustard")
    assert "That brought Ben into the Hall." in lines(game, None)


def test_news_that_begins_within_a_turn_keeps_its_passes(asked):
    passed = next(event.n for event in asked.events if isinstance(event, e.Passed))
    assert lines(asked, None, passed) == ["Result: Ben passed; Cat disproved it"]


def test_a_card_that_a_rewind_repeats_is_told_once(asked):
    game = act(walk_on(asked), ShowCard("white", "scarlet", "hall"))
    game = game.after(rewind(game, 2))
    assert sum(isinstance(event, e.Shown) for event in game.events) == 2
    assert sum("showed" in line for line in lines(game, "scarlet")) == 1


def test_corridor_walks_in_a_row_are_one_line_but_the_reader_sees_their_own(asked):
    game = walk_on(walk_on(asked))
    assert lines(game, "scarlet", asked.n) == ["Ben and Cat walked the corridors."]
    assert lines(game, "mustard", asked.n)[0].startswith("You rolled a 2 and walked to square ")


def test_a_rewind_is_told_and_marks_what_it_undid(asked):
    game = walk_on(asked)
    entries = story(game.after(rewind(game, 2)).view("white"), NAMES)
    assert [(entry.kind, entry.undone) for entry in entries] == [("turn", False), ("walk", True), ("rewind", False)]
    assert entries[-1].lines[0] == "A moderator took the game back to the start of turn 2."


def test_a_wrong_accusation_and_the_reason_for_an_ending_are_told(asked):
    game = act(asked, MakeAccusation("mustard", ("plum", "rope", "hall")))
    assert lines(game, None)[-2:] == ["Ben accused: Plum / Rope / Hall", "Result: wrong, so Ben can no longer win"]
    assert "absent" in verdict(game.after(call_off(game, "asleep")).view(None), NAMES)
    won = act(game, MakeAccusation("white", ("plum", "knife", "library")))
    assert (verdict(won.view("white"), NAMES), lines(won, None)[-1]) == ("You solved the case.", "Cat solved the case.")


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_every_suggestion_and_turn_of_the_key_is_told_in_order_with_its_round(table):
    game = played(*table)
    entries = story(game.view(None), names_in(game), plain=True)
    told = [line for entry in entries for line in entry.lines]
    assert [x.suggestion for x in entries if x.suggestion] == [x.n for x in game.events if isinstance(x, e.Suggested)]
    assert sum("Result:" in line for line in told) == sum(isinstance(x, e.Suggested | e.Accused) for x in game.events)
    assert sum("locked" in line for line in told) == sum(isinstance(x, e.Locked | e.Unlocked) for x in game.events)
    assert [entry.n for entry in entries] == sorted(entry.n for entry in entries)
    assert all(entry.round == game.until(entry.n).table.round for entry in entries[::5])
    assert not any("showed" in line for line in told)
