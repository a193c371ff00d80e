import json

import pytest

from games.rules import Setup, SetupError, choose_options, new_game
from games.rules.setup_check import read_setup
from tests.rules.tables import CLASSIC, SEED, ArrangedGame, example

SEATS = CLASSIC.suspects[:4]
LESSON = Setup(
    envelope=("plum", "rope", "study"),
    hands={"scarlet": ("knife", "dining")},
    tokens={"scarlet": "G18", "plum": "hall"},
    weapons={"rope": "hall"},
    dice=((6,), (2,)),
)


@pytest.fixture
def read(tmp_path):
    def read(content, *options, seats=SEATS):
        text = content if isinstance(content, str | bytes) else json.dumps(content, ensure_ascii=False)
        (tmp_path / "lesson.json").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_setup(tmp_path / "lesson.json", CLASSIC, choose_options(options), seats)

    return read


def test_the_docs_example_arranges_the_game_and_short_hands_are_filled(read):
    assert read(example("editions.md", "json")) == LESSON
    game = new_game(CLASSIC, choose_options(), SEATS, SEED, LESSON)
    view = game.view("scarlet")
    assert (game.deal.envelope, view.place, view.dice, view.arranged) == (LESSON.envelope, "G18", (6,), True)
    assert {"knife", "dining"} < set(view.hand)
    assert [len(hand) for hand in game.deal.hands.values()] == [5, 5, 4, 4]


def test_a_file_as_people_type_and_save_it_is_the_same_set_up(read):
    typed = {
        "Envelope": ["the study", " ROPE ", "Professor\xa0Plum"],
        "hands": {"Miss Scarlett": ["Dagger", "dining room"]},
        "tokens": {"SCARLET": "g18", "Plum": "Hall"},
        "weapons": {"Rope": "The Hall"},
        "dice": ["6", 2.0],
        "seed": None,
    }
    assert read("\ufeff" + json.dumps(typed, indent=2).replace("\n", "\r\n")) == LESSON


def test_a_seed_alone_reproduces_a_game(read):
    arranged = new_game(CLASSIC, choose_options(), SEATS, "00" * 32, read({"seed": f" {SEED.upper()}"}))
    plain = new_game(CLASSIC, choose_options(), SEATS, SEED)
    assert (arranged.deal.hands, arranged.events) == (plain.deal.hands, plain.events)


def test_the_dummy_and_the_open_cards_can_be_arranged(read):
    assert read({"hands": {"Dummy": ["Rope"]}}, seats=SEATS[:2]).hands == {"dummy": ("rope",)}
    assert read({"face up": ["Hall"]}, "leftovers=face_up").face_up == ("hall",)
    assert "hall" in ArrangedGame("leftovers=face_up", seats=SEATS, face_up=("hall",)).table.face_up


BROKEN = [
    ('{"dice": [[6]]\n"seed": 1}', "line 2, column 1: this is not valid JSON"),
    ("", "line 1, column 1: this is not valid JSON"),
    ('{"envelope": ["épée"]}'.encode("cp1252"), "line 1: this is not UTF-8"),
    (" " * 70_000, "larger than 64 KB"),
    ("[" * 60_000, "nested too deeply"),
    ('{"dice": [' + "6" * 5000 + "]}", "a number is too long"),
    ([], "expected keys and values in { }, got a list"),
    ({"hand": {}}, "unknown key 'hand'. Choose from: envelope, hands"),
    ('{"hands": {"white": [], "white": []}}', "'white' is given twice"),
    ({"hands": {"white": [], "Mrs White": []}}, "hands: 'white' is given twice"),
    ({"hands": {"white": "rope"}}, "hands, white: expected a list"),
    ({"envelope": ["plum", 3]}, "envelope, entry 2: expected text"),
    ({"envelope": ["Teapot"]}, "envelope: 'Teapot' is not a card of this edition. Choose from: scarlet"),
    ({"envelope": ["plum", "green"]}, "envelope: it holds one suspect, not green and plum"),
    (
        {"hands": {"scarlet": ["knife"], "mustard": ["Dagger"]}},
        example("editions.md", "text").splitlines()[1],
    ),
    ({"envelope": ["rope"], "hands": {"white": ["rope"]}}, "rope is dealt twice (also in envelope)"),
    ({"hands": {"white": CLASSIC.rooms[:5]}}, "hands, white: this hand holds 4 cards, not 5"),
    ({"hands": {"plum": ["rope"]}}, "hands: 'plum' is not playing. Choose from: scarlet, mustard, white, green"),
    ({"hands": {"dummy": []}}, "'dummy' is not playing"),
    ({"hands": {"white": CLASSIC.weapons[:3], "green": CLASSIC.weapons[3:]}}, "none is left for the envelope"),
    ({"face_up": ["rope"]}, "face_up: cards lie face up only with the option"),
    ({"tokens": {"white": "H9", "plum": "h9"}}, "tokens, plum: white is on H9 too"),
    ({"tokens": {"white": "X20"}}, "tokens, white: plum is on X20 too"),
    ({"tokens": {"white": "L12"}}, "tokens, white: 'L12' is neither a room nor a corridor square"),
    ({"tokens": {"rope": "hall"}}, "tokens: 'rope' is not a suspect"),
    ({"weapons": {"plum": "hall"}}, "weapons: 'plum' is not a weapon"),
    ({"weapons": {"rope": "H9"}}, "weapons, rope: 'H9' is not a room"),
    ({"dice": [[6], [2, 3]]}, "dice, turn 2: movement=die throws 1 die a turn, such as [3], not 2"),
    ({"dice": [[7]]}, "dice, turn 1: a die shows 1 to 6, not 7"),
    ({"dice": [[True]]}, "dice, entry 1, entry 1: expected a whole number"),
    ({"seed": "abc"}, "seed: it must be 64 hex digits"),
    ({"seed": 12}, "seed: expected text"),
]


@pytest.mark.parametrize(("content", "cause"), BROKEN, ids=[cause for _, cause in BROKEN])
def test_a_broken_set_up_is_refused_in_one_line_with_the_place_and_the_cause(read, content, cause):
    with pytest.raises(SetupError) as refused:
        read(content)
    (line,) = str(refused.value).splitlines()
    assert line.startswith("lesson.json: ")
    assert cause in line


@pytest.mark.parametrize(
    ("content", "option", "cause"),
    [
        ({"dice": [6, 2]}, "movement=two_dice", "throws 2 dice a turn"),
        ({"dice": [[6]]}, "movement=up_to_six", "played without dice"),
        ({"face_up": ["rope", "hall", "plum"]}, "leftovers=face_up", "2 cards are left over, not 3"),
    ],
)
def test_a_set_up_must_suit_the_options(read, content, option, cause):
    with pytest.raises(SetupError, match=cause):
        read(content, option)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(SetupError, match=r"gone\.json: the file cannot be read"):
        read_setup(tmp_path / "gone.json", CLASSIC, choose_options(), SEATS)


def test_no_bad_set_up_reaches_the_deal():
    with pytest.raises(SetupError, match="The set-up: hands, white: rope is dealt twice"):
        ArrangedGame(hands={"white": ("rope",)})
