import re
import typing
from pathlib import Path

import pytest

from games.rules import (
    EndTurn,
    MakeAccusation,
    MakeSuggestion,
    Options,
    Roll,
    SetupError,
    ShowCard,
    Stay,
    TakePassage,
    Walk,
    choose_options,
    new_game,
)
from games.rules.cards import parse_edition
from games.rules.options import OPTIONS, PRESETS, check_table
from tests.rules.tables import CLASSIC, ENVELOPE, HANDS, SEED, SMALL_EDITION, ArrangedGame, in_the_lounge

FOUR, TWO = CLASSIC.suspects[:4], CLASSIC.suspects[:2]


@pytest.mark.parametrize(("name", "value"), [(o.name, value) for o in OPTIONS.values() for value in o.values])
def test_each_option_value_is_accepted_and_starts_a_game(name, value):
    live = ArrangedGame(f"{name}={value}", seats=TWO)
    assert live.table.options.value(name) == value
    assert live.view("scarlet").reach


def test_the_table_of_options_matches_their_types_and_defaults():
    hints = typing.get_type_hints(Options)
    assert list(hints) == list(OPTIONS)
    for name, option in OPTIONS.items():
        assert Options().value(name) == option.default
        assert typing.get_args(hints[name]) in ((), tuple(option.values))


def test_options_are_read_as_people_type_them():
    typed = choose_options([" Movement = Two Dice", "skeleton-key=YES", "EDITION=Grand"])
    assert typed == Options(movement="two_dice", skeleton_key=True, edition="grand")


def test_an_option_overrides_its_preset():
    options = choose_options(["pace=none"], "Quick")
    assert (options.pace, options.movement) == ("none", "two_dice")


@pytest.mark.parametrize(
    ("choices", "preset", "message"),
    [
        (["speed=fast"], "classic", "no option called 'speed'. Choose from: movement, leftovers"),
        (["movement=fly"], "classic", "cannot be 'fly'. Choose from: die, two_dice, up_to_six, nine_moves"),
        (["teaching"], "classic", "Choose from: false, true"),
        (["pace=none", "pace=week"], "classic", "pace is given twice"),
        ([], "epic", "no preset called 'epic'. Choose from: classic, one_week, quick, family, duel, grand"),
    ],
)
def test_bad_options_and_presets_are_refused_with_the_valid_choices(choices, preset, message):
    with pytest.raises(SetupError, match=message):
        choose_options(choices, preset)


@pytest.mark.parametrize(
    ("choices", "preset", "seats", "message"),
    [
        (["two_player=split"], "classic", 3, "needs exactly two seats. Leave it out, or choose dummy"),
        ([], "duel", 3, "for 2 seats, not 3. Choose from: classic, one_week"),
        ([], "classic", 1, "2 to 6 seats, not 1"),
        ([], "classic", 7, "2 to 6 seats, not 7"),
    ],
)
def test_a_bad_combination_is_refused_with_its_reason(choices, preset, seats, message):
    with pytest.raises(SetupError, match=message):
        check_table(CLASSIC, choose_options(choices, preset), seats, preset)


def test_the_key_needs_a_staircase():
    with pytest.raises(SetupError, match="needs a board with a staircase"):
        new_game(parse_edition(SMALL_EDITION.replace("X", "#")), Options(skeleton_key=True), ("cook", "vicar"), SEED)


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_each_preset_sets_its_options(preset):
    assert choose_options(preset=preset.name).changed() == preset.options


def test_two_dice_walk_their_sum():
    reach = ArrangedGame("movement=two_dice", dice=((6, 2),)).view("scarlet").reach
    assert set(reach.values()) == {8}
    assert "lounge" in reach


def test_up_to_six_walks_any_of_one_to_six_steps_with_no_dice():
    live = ArrangedGame("movement=up_to_six")
    assert set(live.view("scarlet").reach.values()) == {1, 2, 3, 4, 5, 6}
    assert live.refuses(Roll("scarlet")) == "no_dice"


def test_nine_moves_pay_for_a_passage_a_suggestion_and_an_accusation():
    live = ArrangedGame("movement=nine_moves", tokens={"scarlet": "kitchen"})
    live.play(TakePassage("scarlet"))
    assert live.refuses(Walk("scarlet", "R21")) == "already_moved"
    live.play(MakeSuggestion("scarlet", ENVELOPE), MakeAccusation("scarlet", ENVELOPE))
    assert live.table.winner == "scarlet"


@pytest.mark.parametrize(("start", "next_up"), [("Q19", "mustard"), ("Q20", "scarlet")])
def test_nine_moves_leave_an_accusation_only_after_three_steps_or_fewer(start, next_up):
    live = ArrangedGame("movement=nine_moves", tokens={"scarlet": start})
    live.play(Walk("scarlet", "study"), MakeSuggestion("scarlet", ENVELOPE))
    assert live.turn == next_up


def test_nine_moves_let_a_seat_that_arrived_spent_stay_next_turn():
    live = ArrangedGame("movement=nine_moves")
    live.play(Walk("scarlet", "lounge"))
    assert live.turn == "mustard"
    live.idle(2)
    live.play(Stay("scarlet"))
    assert live.view("scarlet").step == "suggest"


@pytest.mark.parametrize(("value", "sizes", "open_cards"), [("dealt", [5, 5, 4, 4], 0), ("face_up", [4] * 4, 2)])
def test_leftovers_are_dealt_or_lie_open(value, sizes, open_cards):
    table = ArrangedGame(f"leftovers={value}", seats=FOUR).table
    assert (list(table.hand_sizes.values()), len(table.face_up)) == (sizes, open_cards)


def test_split_gives_two_seats_nine_cards_each():
    assert ArrangedGame("two_player=split", seats=TWO).table.hand_sizes == {"scarlet": 9, "mustard": 9}


def test_the_dummy_is_asked_last_and_answers_at_once():
    live = in_the_lounge(seats=TWO, envelope=ENVELOPE, hands={seat: HANDS[seat] for seat in TWO})
    live.play(MakeSuggestion("scarlet", ("plum", "rope", "lounge")))
    (inquiry,) = live.view("mustard").inquiries
    assert (inquiry.passed, inquiry.disprover, inquiry.card) == (("mustard",), "dummy", None)
    assert (live.view("scarlet").seen, live.table.debts) == ({"lounge": "dummy"}, ())


def test_accuse_after_disproof_waits_for_the_card_and_then_goes_on():
    live = in_the_lounge("accuse_after_disproof=true")
    live.play(MakeSuggestion("scarlet", ("plum", "rope", "lounge")))
    for action in (MakeAccusation("scarlet", ENVELOPE), Roll("mustard")):
        assert live.refuses(action) == "card_awaited"
    live.play(ShowCard("white", "scarlet", "lounge"), MakeAccusation("scarlet", ENVELOPE))
    assert live.table.winner == "scarlet"


def test_accuse_after_disproof_holds_the_next_turn_even_after_done():
    live = in_the_lounge("accuse_after_disproof=true")
    live.play(MakeSuggestion("scarlet", ("plum", "rope", "lounge")), EndTurn("scarlet"))
    assert live.refuses(Roll("mustard")) == "card_awaited"
    live.play(ShowCard("white", "scarlet", "lounge"))
    assert live.turn == "mustard"


@pytest.mark.parametrize(("value", "winner", "ending"), [("plays_on", None, None), ("wins", "white", "last_standing")])
def test_the_last_seat_standing_plays_on_or_wins(value, winner, ending):
    live = ArrangedGame(f"last_standing={value}")
    live.blunder()
    live.blunder()
    assert (live.table.winner, live.table.ending) == (winner, ending)


def test_the_manual_lists_every_option_and_preset_in_their_own_words():
    page = (Path(__file__).parents[2] / "docs" / "options.md").read_text()
    declared = {f"{o.name}={value}": text for o in OPTIONS.values() for value, text in o.values.items()}
    declared |= {preset.name: preset.summary for preset in PRESETS.values()}
    assert dict(re.findall(r"^\| `(\S+)` \| (.+?) \|.* [\d.]+ \|$", page, re.M)) == declared
    for preset in PRESETS.values():
        assert ", ".join(f"`{name}={value}`" for name, value in preset.options.items()) in page
