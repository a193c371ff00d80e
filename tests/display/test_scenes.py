"""The opening, the denouement, and an operator's own words."""

import re
from dataclasses import replace

import pytest

from games.deduction.hindsight import look_back
from games.display.narration import story
from games.display.review import length
from games.display.scenes import character, denouement, opening
from games.play import play_out
from games.rules import MakeAccusation, Options, SetupError, load_edition, new_game
from games.rules import events as e
from games.rules.edition_check import check_edition
from games.rules.referee import call_off, rewind
from games.rules.story import story_of
from tests.display.positions import names_in, played
from tests.display.test_narration import NAMES, SETUP, act
from tests.rules.tables import example

CLASSIC = load_edition("classic")
WORDS = story_of(CLASSIC)
COTTAGE = example("editions.md", "toml")
RIGHT, ONE_WRONG, ALL_WRONG = ("plum", "knife", "library"), ("plum", "knife", "hall"), ("green", "rope", "hall")


def ended(*accusations, called_off=None, seats=NAMES, **options):
    game = new_game(CLASSIC, Options(**options), seats, "ab" * 32, SETUP if seats is NAMES else ENVELOPE_ONLY)
    for cards in accusations:
        game = act(game, MakeAccusation(game.table.turn.seat, cards))
    return game.after(call_off(game, called_off)) if called_off else game


ENVELOPE_ONLY = type(SETUP)(envelope=RIGHT)
ENDINGS = {
    "solved": lambda **options: ended(RIGHT, **options),
    "last_standing": lambda **options: ended(ALL_WRONG, ONE_WRONG, last_standing="wins", **options),
    "all_wrong": lambda **options: ended(ALL_WRONG, ONE_WRONG, ALL_WRONG, **options),
    **{why: lambda why=why, **options: ended(called_off=why, **options) for why in ("stalled", "asleep", "called_off")},
}


def hindsight_of(game):
    return look_back(replace(game.view(None), events=game.events))


def beats(sentences):
    """Which of the story's lists each sentence came from."""
    return [
        beat
        for sentence in sentences
        for beat, lines in WORDS.lines.items()
        if any(re.fullmatch(re.sub(r"\\\{\w+\\\}", ".+", re.escape(line)), sentence) for line in lines)
    ]


def test_everyone_reads_one_opening_and_games_differ():
    game = played(4)
    assert {opening(game.view(seat)) for seat in (*game.table.seats, None)} == {opening(game.view(None))}
    scenes = {opening(replace(game.view(None), fingerprint=str(n))) for n in range(40)}
    assert len(scenes) == len(WORDS.lines["opening"])
    assert all("Mr Boddy" in scene[0] and len(" ".join(scene).split()) <= 55 for scene in scenes)


@pytest.mark.parametrize("story_on", [True, False])
@pytest.mark.parametrize("ending", ENDINGS)
def test_every_ending_names_the_three_cards_and_any_winner(ending, story_on):
    game = ENDINGS[ending](story=story_on)
    assert game.table.ending == ending
    told = denouement(game.view(None), NAMES, None)
    scene = " ".join(told.scene)
    assert all(card in scene for card in ("Plum", "Knife", "Library"))
    assert NAMES.get(game.table.winner, "unsolved") in scene
    assert (told.culprit, told.personal, '"' in scene) == ("plum", (), story_on)
    for seat in NAMES:
        assert denouement(game.view(seat), NAMES, hindsight_of(game)).personal
        assert bool(denouement(game.view(seat), NAMES, None).personal) == story_on


def test_the_confession_fits_the_suspect_the_weapon_and_the_room():
    confession = denouement(ended(RIGHT).view(None), NAMES, None).scene[-1]
    for card, beat in zip(RIGHT, ("motive", "means", "place"), strict=True):
        lines = (line.format(weapon="the Knife", room="the Library") for line in WORDS.cards[card][beat])
        assert any(line in confession for line in lines), beat


def test_the_reader_whose_character_did_it_is_told_so():
    seats = {"scarlet": "Ann", "plum": "Ben"}
    lost, won = ended(RIGHT, seats=seats), ended(ALL_WRONG, RIGHT, seats=seats)
    assert beats(denouement(lost.view("plum"), seats, None).personal) == ["it_was_you", "far"]
    assert beats(denouement(won.view("plum"), seats, None).personal) == ["caught_yourself", "won"]
    assert beats(denouement(lost.view("scarlet"), seats, hindsight_of(lost)).personal) == ["won_by_luck"]


def test_each_reader_hears_how_near_they_came():
    game = played(4)
    hindsight = hindsight_of(game)
    assert [trail.left[-1] for trail in hindsight.trails.values()] == [1, 1, 3, 1]
    words = [denouement(game.view(seat), names_in(game), hindsight).personal[-1] for seat in game.table.seats]
    assert beats(words) == ["won_with_proof", "had_proof_at_last", "near", "had_proof_at_last"]
    assert "3 solutions" in words[2]


@pytest.mark.parametrize(("seat", "beat"), [("scarlet", "won_at_leisure"), ("mustard", "had_proof")])
def test_whoever_let_a_turn_go_by_with_the_proof_hears_when_they_had_it(seat, beat):
    game = played(4)
    hindsight = hindsight_of(game)
    left = hindsight.trails[seat].left
    hindsight.trails[seat] = type(hindsight.trails[seat])((*left[:20], *[1] * len(left[20:])))
    (word,) = denouement(game.view(seat), names_in(game), hindsight).personal
    assert beats([word]) == [beat] and "on turn 20" in word


def test_an_accusation_with_one_card_wrong_is_told_which():
    (word,) = denouement(ended(ONE_WRONG, RIGHT).view("scarlet"), NAMES, None).personal
    assert beats([word]) == ["missed_by_one"] and "the Hall" in word


def test_a_look_in_the_envelope_brings_nobody_nearer():
    view = ended(ALL_WRONG, RIGHT).view("scarlet")
    peeked = replace(view, events=(*view.events, e.Peeked("scarlet", RIGHT)))
    assert beats(denouement(peeked, NAMES, None).personal) == ["far"]


def test_the_length_of_a_game_leaves_out_all_that_was_undone():
    game = played(4)
    game = game.until([x.n for x in game.events if isinstance(x, e.TurnBegan)][12])
    back = game.after(rewind(game, 1))
    assert game.view(None).inquiries and length(back.view(None)) == "1 round · 1 turn · 0 suggestions"


def test_plain_facts_have_no_characters():
    assert character(ended(RIGHT, story=False).view(None), "plum") == ""


def cottage(extra=""):
    edition = check_edition(COTTAGE + extra, "cottage.toml")
    return play_out(edition, Options(), dict.fromkeys(edition.suspects, "easy"), "ab" * 32).view(None)


def test_an_operators_edition_gets_the_neutral_words():
    view = cottage()
    told = " ".join((*opening(view), *denouement(view, {}, None).scene))
    assert "Gloaming" not in told and view.edition.name(view.envelope[0]) in told
    characters = [character(view, suspect).replace(view.edition.name(suspect), "") for suspect in view.edition.suspects]
    assert len(set(characters)) == 3


def test_the_manuals_own_words_are_used():
    view = cottage(example("story.md", "toml"))
    assert opening(view) == ("The kettle was still warm when they found Mr Boddy.", "Who did it?")
    assert character(view, "cook") == "The Cook has never given away a recipe, or anything else."
    assert any("squeezed into" in line for entry in story(view, {}) for line in entry.lines)


@pytest.mark.parametrize(
    ("story_part", "cause"),
    [
        ('lines.openning = ["Hello."]', "unknown key 'openning'"),
        ("lines.opening = []", "opening: the list is empty"),
        ('lines.opening = "Hello."', "expected a list"),
        (f'lines.opening = ["{"x" * 401}"]', "1 to 400 characters"),
        ('lines.opening = ["It was {culprit}."]', "{culprit} means nothing here"),
        ('lines.opening = ["{victim.upper}"]', "braces may only"),
        ('lines.asked = ["Was it {suspect}?"]', "asked, entry 1: it must have {weapon}"),
        ('lines.walked = ["{who}\\nwalked."]', "line break"),
        ('lines.entered = ["{who} rolled {throw} into {room}."]', "square brackets"),
        ('lines.entered = ["{who} ran[ on {throw} into {room}]."]', "square brackets"),
        ('cards.butler.motive = ["Why not?"]', "no card has the id 'butler'"),
        ('cards.teapot.motive = ["Why not?"]', "story.cards.teapot: unknown key 'motive'"),
    ],
)
def test_faulty_words_are_refused_with_their_place(story_part, cause):
    with pytest.raises(SetupError, match=r"cottage\.toml: story") as refused:
        check_edition(f"{COTTAGE}\n[story]\n{story_part}", "cottage.toml")
    assert cause in str(refused.value)


def test_a_game_that_stored_an_older_text_of_its_edition_gets_the_story():
    stored = check_edition(f"# An older text.\n{CLASSIC.source}", "classic.toml")
    assert stored is not CLASSIC and story_of(stored) == WORDS
