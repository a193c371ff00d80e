"""Each folder of games/languages is whole, and every placeholder in it can be filled in."""

import re

import pytest

from games.rules import load_edition
from games.rules.card_names import fold
from games.rules.cards import VICTIM
from games.rules.editions import edition_files
from games.rules.story import read, story_of
from games.rules.story_check import BEATS, check_lines
from games.wording import speaking
from games.words import languages
from games.words.folders import FOLDER, names_in
from tests.words.catalogue import Text, fault_in, marked, translations

EDITIONS = [load_edition(name) for name in edition_files()]
each_language = pytest.mark.parametrize("code", languages())
each_translation = pytest.mark.parametrize("code", [*languages()][1:])


@each_translation
def test_no_string_is_missing_or_stale(code):
    done = translations(code).keys()
    assert not [text.english for text in done ^ marked().keys()], f"python -m tests.tools.translate {code}"


@each_translation
def test_no_placeholder_is_broken(code):
    assert not [(forms, fault) for text, forms in translations(code).items() if (fault := fault_in(text, forms, code))]


@pytest.mark.parametrize(
    ("english", "translated", "broken"),
    [
        ("{who:who} has {cards:the or}", "{cards:Short or} {who:a|b|c} {who:who}", False),
        ("{who:who} has it", "{who:a|b|c} it", True),
        ("in {room:the}", "in {salle:the}", True),
        ("in {room:the}", "in {room:under}", True),
        ("in {room}", "in {room:the}", True),
        ("in {room:the}", "in {room:the", True),
        ("{cards:the or}", "{cards:the}", True),
        ("<b>%(name)s</b>", "<b>%(nom)s</b>", True),
        ("<b>%(name)s</b>", "<b>%(name)s", True),
    ],
)
def test_the_check_finds_a_broken_placeholder(english, translated, broken):
    assert bool(fault_in(Text(None, english), [translated], "en")) == broken


@each_translation
def test_everything_that_ships_has_a_name_and_no_two_cards_share_one(code):
    names = names_in(code).names
    shipped = {name for e in EDITIONS for name in (e.title, e.victim, *(card.name for card in e.cards.values()))}
    assert names.keys() == {*shipped, "corridor"}
    for edition in EDITIONS:
        owners = {}
        for card in edition.cards:
            for name in edition.called(card, code):
                assert owners.setdefault(fold(name), card) == card, name


@each_language
def test_every_form_can_be_made_of_any_card(code):
    names = names_in(code)
    assert (
        {"the", "card"} <= names.forms["any"].keys() and "who" in names.you and names.you.keys() == names.others.keys()
    )
    assert not names.you.keys() & names.forms["any"].keys()
    for forms in (*names.forms.values(), *(naming.forms for naming in names.names.values())):
        assert forms.keys() <= names.forms["any"].keys()
    assert {naming.like for naming in names.names.values()} <= {"", *names.forms}
    for naming in (*names.names.values(), EDITIONS[0].naming("rope", "en")):
        for kind in ("suspect", "weapon", "room", "victim", "square"):
            assert not [style for style in names.forms["any"] if re.search("[{}]", names.form(naming, kind, style))]
    with speaking(code):
        assert "H12" in EDITIONS[0].form("H12", "the") and EDITIONS[0].form(VICTIM, "the")


@each_language
def test_the_story_has_every_beat_and_words_for_every_card_that_ships(code):
    files = [read(FOLDER / code / "story" / f"{name}.toml") for name in ("news", "scenes", "cast")]
    assert files[0].lines.keys() | files[1].lines.keys() == BEATS.keys()
    assert len(files[0].throws) == 12
    for file in files:
        you = {beat: [f"{{who}} {line}" for line in lines] for beat, lines in file.you.items()}  # they need no {who}
        for lines in (file.lines, you, *file.cards.values()):
            check_lines(code, lines, code=code)
    for edition in EDITIONS:
        with speaking(code):
            cards = story_of(edition).cards
        for card, lines in cards.items():
            assert lines.keys() == {name for name, beat in BEATS.items() if beat.card == edition.kinds[card]}, card
