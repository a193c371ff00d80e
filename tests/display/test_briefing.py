import pytest

from games.display import prompts
from games.display.briefing import brief
from games.display.teaching import house_rules, seven_steps
from games.orders import Vocabulary, parse
from games.play.follow import Context, follow
from games.play.live_game import LiveGame, SeatControl
from games.rules import Options, Setup, Walk, choose_options, load_edition, new_game, referee
from games.rules.options import OPTIONS
from tests.display.positions import TABLES, decisions, names_in, played

CLASSIC = load_edition("classic")
NAMES = {"scarlet": "Ann", "mustard": "Ben", "white": "Cat"}


def start(*options, **setup):
    return new_game(CLASSIC, choose_options(options), NAMES, "ab" * 32, Setup(**setup))


def said(game):
    view = game.view("scarlet")
    briefing = brief(view, NAMES)
    return " ".join((*prompts.turn_lines(view, briefing, NAMES), *prompts.distance_lines(view, briefing, NAMES)))


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_every_example_can_be_played_as_it_stands_in_turn_or_as_a_plan(table):
    whole = played(*table)
    names, tried = names_in(whole), set()
    for n, decider in list(decisions(whole))[:90]:
        game = whole.until(n)
        live = LiveGame(game, {seat: SeatControl() for seat in names})
        for seat in (decider, game.table.left_of(decider)[0]):
            view = game.view(seat)
            briefing = brief(view, names)
            example = briefing.example
            assert view.cleared.isdisjoint((example.suspect, example.weapon))
            for orders in (example.orders, *(o for owed in briefing.owed for o in owed.orders.values())):
                outcome = follow(live, seat, parse(orders, Vocabulary(view.edition, seat)).orders, Context())
                assert outcome.understood, (n, orders, outcome.snag)
            tried.add(view.step)
    assert tried >= {"move", "suggest", None}


def test_rooms_in_reach_come_apart_from_the_distances_to_the_others():
    briefing = brief(start(tokens={"scarlet": "P17"}, dice=((5,),)).view("scarlet"), NAMES)
    assert [room for room, _ in briefing.rooms] == ["library", "hall"]
    assert briefing.further[0] == ("study", 7)
    assert len(briefing.further) == 7


def test_a_seat_that_may_take_a_passage_is_told_of_no_die():
    words = said(start(tokens={"scarlet": "study"}))
    assert "secret passage leads to the Kitchen" in words
    assert "rolled" not in words


def test_nine_moves_counts_the_points_left():
    game = start("movement=nine_moves", tokens={"scarlet": "P17"})
    assert "with 9 points" in said(game)
    assert "You have 7 points left" in said(game.after(referee(game, Walk("scarlet", "library"))))


def test_a_seat_that_is_boxed_in_is_offered_the_end_of_its_turn():
    game = start(tokens={"mustard": "H24"})
    assert brief(game.view("scarlet"), NAMES).example.orders == "Done"
    assert "blocked" in said(game)


def test_a_spectator_is_told_whom_play_waits_for_and_is_asked_nothing():
    view = start().view(None)
    briefing = brief(view, NAMES)
    assert (briefing.asked, briefing.example) == (False, None)
    assert prompts.headline(view, briefing, NAMES) == "It is Ann's turn."


def test_every_rule_of_play_changes_the_seven_steps():
    usual = seven_steps(CLASSIC, Options())
    assert len(usual) == 7
    for name in OPTIONS.keys() - {"edition", "pace", "teaching", "story", "two_player"}:
        for value in list(OPTIONS[name].values)[1:]:
            assert seven_steps(CLASSIC, choose_options([f"{name}={value}"])) != usual, name
    assert seven_steps(CLASSIC, Options(), dummy=True) != usual


def test_the_house_rules_are_those_that_differ_and_the_pace():
    assert [rule.title for rule in house_rules(start("movement=two_dice").view(None))] == ["Moving", "Pace"]
