import pytest

from games.rules import SetupError, load_edition
from games.rules.card_names import spellings
from games.rules.edition_check import check_edition
from games.rules.editions import edition_files
from tests.rules.tables import CLASSIC, SMALL_EDITION, example


def test_cluedo_and_orchid_are_the_classic_game_by_other_names():
    cluedo, orchid = load_edition("cluedo"), load_edition("orchid")
    assert list(cluedo.cards) == list(CLASSIC.cards)
    assert [cluedo.name(c) for c in ("green", "knife", "wrench", "pipe")] == [
        "Reverend Green", "Dagger", "Spanner", "Lead Piping"
    ]  # fmt: skip
    assert list(orchid.cards) == ["orchid" if card == "white" else card for card in CLASSIC.cards]
    assert cluedo.board.rows == orchid.board.rows == CLASSIC.board.rows


def test_grand_adds_to_the_classic_cards_and_every_start_is_as_near_to_a_room():
    grand = load_edition("grand")
    assert [len(deck) for deck in grand.decks.values()] == [10, 8, 12]
    assert all(grand.decks[kind][: len(deck)] == deck for kind, deck in CLASSIC.decks.items())
    assert {min(map(grand.board.distances(start).get, grand.rooms)) for start in grand.starts.values()} == {7}
    assert len(grand.board.passages) == 6


@pytest.mark.parametrize("name", edition_files())
def test_every_edition_knows_the_others_names(name):
    known = {spelling for card in load_edition(name).cards.values() for spelling in spellings(card)}
    assert known >= {
        "dagger",
        "knife",
        "spanner",
        "lead piping",
        "reverend green",
        "mr green",
        "orchid",
        "miss scarlett",
    }


def test_an_operators_file_joins_the_shelf_but_replaces_nothing(tmp_path):
    for name in ("Cottage.TOML", "classic.toml", "._cottage.toml"):
        (tmp_path / name).write_text(SMALL_EDITION)
    assert load_edition("cottage", tmp_path).title == "Cottage"
    assert load_edition("classic", tmp_path) is CLASSIC
    with pytest.raises(SetupError, match=r"Choose from: classic, cluedo, grand, orchid, cottage\.$"):
        load_edition("../classic", tmp_path)


def test_a_file_saved_on_windows_in_another_script_is_the_same_edition(tmp_path):
    text = SMALL_EDITION.replace("Teapot", "Чайник").replace("Parlour", "客間").replace('"A3"', '"a3"')
    (tmp_path / "own.toml").write_text(text, "utf-8-sig", newline="\r\n")
    edition = load_edition("own", tmp_path)
    assert (edition.source, edition.starts["cook"]) == (text, "A3")
    assert (edition.name("teapot"), edition.name("parlour")) == ("Чайник", "客間")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (SMALL_EDITION.replace("Rope", "Épée").encode("cp1252"), "line 8: this is not UTF-8"),
        (SMALL_EDITION.encode("utf-16"), "line 1: this is not UTF-8"),
        (b"#" * 70_000, "the file is larger than 64 KB"),
        (b"", "missing key `title`"),
        (b"a = " + b"[" * 5000, ".*nested"),
    ],
    ids=["cp1252", "utf-16", "large", "empty", "nested"],
)
def test_an_unreadable_file_is_refused(tmp_path, content, message):
    (tmp_path / "own.toml").write_bytes(content)
    with pytest.raises(SetupError, match=f"^own.toml: {message}"):
        load_edition("own", tmp_path)


BROKEN = [
    ('"Cottage"', "Cottage", "not valid TOML: Invalid value (at line 1, column 9)"),
    ("title =", "title\xa0=", "column 6). Replace the no-break space"),
    ("title =", 'author = "me"\ntitle =', "unknown key `author`"),
    ('colour = "#1f66c1"', 'color = "#1f66c1"', "suspects, entry 2: unknown key `color`"),
    (', start = "H3"', "", "suspects, entry 2: missing key `start`"),
    ('["kettle"]', '"kettle"', "weapons, entry 2, nicknames: expected a list in [ ], got text in quotes"),
    ('  { id = "rope", name = "Rope" },\n', "", "weapons: an edition has 2 to 12, not 1"),
    ('"Rope" },', '"Rope" }, {id="axe", name="Axe"}, {id="saw", name="Saw"},', "rooms: 4 weapons each start in a room"),
    ('id = "rope"', 'id = "Rope!"', "weapons, entry 1: the id 'Rope!' must be"),
    ('id = "rope"', 'id = "dummy"', "the id 'dummy' is reserved"),
    ('id = "rope"', 'id = "envelope"', "the id 'envelope' is reserved"),
    ('id = "rope"', 'id = "face_up"', "the id 'face_up' is reserved"),
    ('id = "rope"', 'id = "cook"', "weapons, entry 1: the id 'cook' is used twice"),
    ('"kettle"', '"RÖPE"', "weapons, teapot: 'rope' is also a name of rope"),
    ('"kettle"', '"Pass"', "weapons, teapot: the name 'Pass' would be read as an order"),
    ('"kettle"', '"go back"', "would be read as an order"),
    ('"kettle"', '"K-9"', "weapons, teapot: the name 'K-9' would be read as a square"),
    ('"Teapot"', '"?!"', "has no letter or digit"),
    ('"Teapot"', '"Tea\\npot"', "holds a line break"),
    ('"Teapot"', f'"{"tea" * 99}"', "is longer than 40 characters"),
    ("#d2283c", "red", "suspects, cook: the colour 'red' is not of the form #d2283c"),
    ('mark = "R"', 'mark = "X"', "rooms, parlour: the mark 'X' must be"),
    ('mark = "R"', 'mark = "P"', "rooms, parlour: the mark 'P' is also that of pantry"),
    ('passage = "attic"', 'passage = "loft"', "the passage to 'loft' leads nowhere. Choose from: parlour, attic"),
    ('passage = "attic"', 'passage = "pantry"', "rooms, pantry: the passage to 'pantry' leads nowhere"),
    ('mark = "R"', 'mark = "R", passage = "attic"', "attic would have two passages"),
    ("P P P . # R R R", "P P P . # R R", "board, row 1: it has 7 cells, and other rows have 8"),
    ("# X X .", "# X Q .", "board, C5: 'Q' is no room's mark"),
    ("# X X .", "# X P .", "board, C5: this part of pantry does not touch the part at A1"),
    (". . ^ . . ^", ". . < . . ^", "board, C3: the door < leads nowhere"),
    ("# X X .", "# X X v", "board, D5: the door v leads nowhere"),
    (". v . #", ". . . #", "rooms, attic: it cannot be reached, as no door points into it"),
    ("A A A #\n", "A A A #\n" + "# # # # # # # #\n" * 36, "board: a board has 1 to 40 rows, not 41"),
    ("A A A #\n", "A A A .\n", "board, H5: no corridor leads to this square"),
    ("^ . .\n# . . . . v", "^ # .\n# . . . # v", "rooms, pantry: it cannot be reached from vicar's start, H3"),
    ('"H3"', '"B3"', "it cannot be reached from cook's start, A3, while other tokens are on their starts"),
    ('"H3"', '"A3"', "suspects, vicar: the start A3 is also that of cook"),
    ('"H3"', '"A1"', "suspects, vicar: the start 'A1' is not a corridor square"),
    ('"H3"', '"C3"', "suspects, vicar: the start C3 is a door's square"),
]


def refusal(source):
    with pytest.raises(SetupError) as refused:
        check_edition(source, "cottage.toml")
    return str(refused.value)


@pytest.mark.parametrize(("old", "new", "cause"), BROKEN, ids=[cause for *_, cause in BROKEN])
def test_a_broken_edition_is_refused_in_one_line_with_the_place_and_the_cause(old, new, cause):
    (line,) = refusal(SMALL_EDITION.replace(old, new)).splitlines()
    assert line.startswith("cottage.toml: ")
    assert cause in line


def test_a_board_wider_than_the_alphabet_is_refused():
    cards = SMALL_EDITION.split("board =")[0]
    assert "at most 26 columns, A to Z, not 27" in refusal(f"{cards}board = '{'.' * 27}'")


def test_the_docs_quote_a_real_refusal():
    assert refusal(SMALL_EDITION.replace(". . ^ . .", ". . < . .")) in example("editions.md", "text")
