"""Whatever can be said in English can be said in each language, and nobody is the worse for saying it so."""

import re
from itertools import combinations, product
from typing import get_args

import pytest

from games.guess import understand
from games.guess.detecting import plainly_in
from games.guess.language import language
from games.mailmarks import MARKER, REFERENCE_LABEL
from games.orders import Vocabulary, parse
from games.orders import kinds as o
from games.orders.help import help_for
from games.orders.lexicon import lexicon
from games.rules import choose_options
from games.rules.card_names import fold
from games.words import languages
from games.words.folders import catalogue_of
from games.words.signs import signs
from tests.guess.situations import CLASSIC, PEOPLE, situation

OTHERS = [code for code in languages() if code != "en"]
# What may follow an entry's English words, or stand for one of its parts, to make an order of it.
RESTS = ("", "Plum", "the Hall", "Plum a@b.example", "a@b.example", "23-7", "paris", "the Rope Plum yes", "Rope Plum")
IN_TWO_PARTS = {o.Holiday: "in all my games", o.InviteToClub: "to the club", o.RemoveFromClub: "from the club"}
IN_TWO_PARTS |= {o.AccuseIfUndisproved: "if nobody disproves"}


def read(text, code):
    return parse(text, Vocabulary(CLASSIC, "scarlet", PEOPLE, code)).orders


def kind_of(order):
    return order.channel if isinstance(order, o.Talk) else order.topic if isinstance(order, o.Ask) else type(order)


def headings(code):
    files = lexicon(code).folder.glob("*.txt")
    return {(file.name, heading) for file in files for heading in re.findall(r"\[(\w+)\]\n\w", file.read_text("utf-8"))}


@pytest.mark.parametrize("code", OTHERS)
def test_no_kind_of_order_is_lacking(code):
    entries = lexicon(code).file.orders
    texts = {
        re.sub(r"\{\w+\}", rest, entry) + f" {rest}" * ("{" not in entry) for entry, rest in product(entries, RESTS)
    }
    texts |= {re.sub(r"\{\w+\}", "Plum", entry) + " a@b.example" for entry in entries} | {"the Rope"}
    said = {kind_of(order) for text in texts for order in read(text, "en")}
    said |= {kind for kind, words in IN_TWO_PARTS.items() if any(words in entry for entry in entries)}
    said |= {o.NextTurn} if "after that" in entries else set()
    wanted = {*get_args(o.Order), *o.ONE_WORD_TOPICS, "say", "whisper", "note", "dispute"} - {o.Talk, o.Ask}
    wanted -= {o.Language}  # its words are in language.toml
    assert wanted - said == set()


@pytest.mark.parametrize("code", OTHERS)
def test_no_purpose_topic_cue_or_wish_is_lacking(code):
    english, own = language("en"), language(code)
    assert {("questions.txt", topic) for topic in get_args(o.Topic)} | headings("en") == headings(code)
    assert english.wishes.keys() == own.wishes.keys()
    assert all(own.cue(name) for name in english.data["cues"])
    assert {"passage", "stay", "roll", "myself", "not", "you"} <= set(own.alike.values())


@pytest.mark.parametrize("code", OTHERS)
def test_english_orders_work_as_they_do_in_english(code):
    options = choose_options(("skeleton_key=true",))
    examples = [example for entry in help_for(CLASSIC, options, host=True) for example in entry.examples]
    for text in (*examples, "roll the die", "was it plum with the rope?", "note a card was shown"):
        assert read(text, code) == read(text, "en") != (), text


@pytest.mark.parametrize("code", OTHERS)
def test_our_marks_are_those_of_the_catalogue(code):
    catalogue = catalogue_of(code)
    assert (signs()[code].marker, signs()[code].reference) == tuple(map(catalogue.gettext, (MARKER, REFERENCE_LABEL)))


def test_no_word_tells_of_two_languages():
    for one, other in combinations(signs().values(), 2):
        assert set(fold(one.own_words).split()) & set(fold(other.own_words).split()) == set()


@pytest.mark.parametrize(("writer", "code"), list(product(languages(), OTHERS)))
def test_talk_is_held_whichever_language_names_the_card(writer, code):
    held, harmless = (CLASSIC.called(card, code)[0] for card in ("wrench", "candlestick"))
    known = situation("turn", language=writer)
    assert understand(f"say: {held}!", known).offer == (o.Talk("say", f"{held}!"),)
    assert understand(f"say: {harmless}!", known).reading.orders == (o.Talk("say", f"{harmless}!"),)


@pytest.mark.parametrize(
    ("french", "english"),
    [
        (
            "Je vais à la bibliothèque et je soupçonne le Pr Violet avec la clé anglaise.",
            "library, suggest plum wrench",
        ),
        ("je vais a la bibliotheque et je soupconne violet avec la clef anglaise", "library, suggest plum wrench"),
        ("J’ai la corde", "show rope"),
        ("jai la corde", "show rope"),
        ("je pense qu'Olive a fait le coup avec le poignard", "suggest green knife"),
        ("le hall, suggérer Rose avec la corde. Ensuite le salon", "hall, suggest scarlet rope. After that the lounge"),
        ("absente du 1er au 3 février", "away from 1 february to 3 february"),
        ("absent jusqu'au 03/01", "away until 03 january"),
        ("absent pendant deux semaines dans toutes mes parties", "away for 2 weeks in all my games"),
        ("fuseau Londres", "timezone london"),
        ("silence de 23h à 7h30", "quiet 23-7:30"),
        ("appelle-moi Jeanne de la Tour", "call me Jeanne de la Tour"),
        ("dire : Je vais où ? Bonne chance !", "say Je vais où ? Bonne chance !"),
        ("contester transmettre", "dispute release"),
        ("nouvelle partie rapide avec deux dés, appelée « La corde »", 'new game quick, two dice, called "La corde"'),
        ("commencer avec 2 robots forts", "start with 2 sharp bots"),
        ("remplacer Violet par Zoé <zoe@example.com>", "replace plum with Zoé <zoe@example.com>"),
        ("inviter Zoé <zoe@example.com> au club", "invite Zoé <zoe@example.com> to the club"),
        ("prolonger de deux jours", "extend 2 days"),
    ],
)
def test_plain_french(french, english):
    assert read(french, "fr") == read(english, "en") != ()


def test_a_loose_accusation_is_offered_as_a_suggestion_and_a_solemn_one_is_not():
    known, accusation = situation("turn", language="fr"), o.Accuse("plum", "knife", "library")
    loose = understand("J'accuse Violet avec le poignard dans la bibliothèque", known)
    assert (loose.reading.orders, loose.offer) == ((), (o.Go(("library",)), o.Suggest("plum", "knife")))
    assert loose.or_accusing == accusation
    assert understand("accuser Violet avec le poignard dans la bibliothèque", known).reading.orders == (accusation,)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Quelles sont mes cartes ?", "fr"),
        ("merci", None),
        ("Voilà, mon ami: I think it was Plum with the rope in the hall", "en"),
        ("hall plum rope", None),
    ],
)
def test_a_language_is_known_by_several_words(text, code):
    assert plainly_in(text) == code


@pytest.mark.parametrize(("text", "order"), [*product(("Oui", "Sí.", "ja"), [o.Confirm()]), ("Nein!", o.No())])
def test_a_yes_or_a_no_counts_in_any_language(text, order):
    meant = understand(text, situation("asked_to_confirm"))
    assert (meant.reading.orders, meant.written_in) == ((order,), None)


@pytest.mark.parametrize(("writer", "code"), list(product(languages(), languages())))
def test_the_words_that_an_offer_gives_do_switch(writer, code):
    words = re.findall('["«„](.+?)["»“]', signs()[code].offer)[-1]
    assert understand(words, situation("turn", language=writer)).reading.orders == (o.Language(code),)


@pytest.mark.parametrize(
    ("text", "away"),
    [("abwesend bis 6.1.", o.Away("6 january")), ("abwesend vom 5.1. bis 9.1.", o.Away("9 january", "5 january"))],
)
def test_a_german_date_has_full_stops(text, away):
    assert read(text, "de") == (away,)
