"""Whatever a translation tells people to type is read, in that language, as the English is."""

import re
from html import unescape
from urllib.parse import unquote

import pytest
from msgspec.structs import replace

from games.orders import Vocabulary, parse
from games.orders.help import example_cards
from games.rules import load_edition
from games.wording import speaking
from games.words import Words, languages
from games.words.folders import order_for
from tests.helpers import text_of
from tests.words.catalogue import ORDER, translations

EDITION = load_edition("classic")
VALUES = {
    **example_cards(EDITION),
    "to": "plum",
    "way": "hall",
    "cards": ("rope", "hall"),
    "holder": "plum",
    "case": "plum rope hall",
    "first": "hall",
    "second": "study",
    "text": "Hello",
    "away": "away until 2027-01-09",
    "name": "Zoe",
    "who": "Zoe",
    "club": "Owls",
    "address": "zoe@example.com",
    "person": "zoe@example.com",
    "zone": "Europe/Paris",
    "span": "23-7",
    "hours": 6,
    "since": "2027-01-03",
    "until": "2027-01-09",
    "url": "https://discord.com/api/webhooks/1/a",
    "number": 3,
}
OWN_WORDS = ("text", "title", "name", "address", "who", "club")  # an example of these is translated too
WITHIN_A_SENTENCE = re.compile(
    r"<kbd>(.+?)</kbd>|[\"«„“]\s?([^\"«»„“”{}]+?)\s?[\"»“”]|\b((?:[A-ZÀ-Ý]{2,})(?:[ '’-][A-ZÀ-Ý]+\b)*)\b"
)
# A word in capitals may be only the beginning of an order, or its middle.
FRAMES = ("{} plum rope hall", "{} hall", "{}", "{}: hello", "{} 3 january", "hall {} study", "hall. {} study")

each_translation = pytest.mark.parametrize("code", [*languages()][1:])


def meaning(text, code):
    """Its orders, if all of it is read at once."""
    reading = parse(text, Vocabulary(EDITION, "scarlet", {"mustard": ("Ben",)}, language=code))
    return () if reading.skipped else tuple(map(_without_own_words, reading.orders))


def _without_own_words(order):
    days = {name: day.lower() for name in ("since", "until") if (day := getattr(order, name, None))}
    return replace(order, **days, **{name: "…" for name in OWN_WORDS if getattr(order, name, None)})


def filled(template, code):
    with speaking(code):
        return Words(EDITION).fill(template, **VALUES)


def _needing(words, frame):
    orders = meaning(frame.format(words), "en")
    return orders if orders != meaning(frame.format(""), "en") else ()


def told_to_type(sentence):
    return ["".join(parts) for parts in WITHIN_A_SENTENCE.findall(re.sub(r"<(?!/?kbd)[^>]*>", "", sentence))]


@each_translation
def test_each_example_gives_the_orders_that_the_english_gives(code):
    examples = [
        (meaning(filled(text.english, "en"), "en"), filled(forms[0], code))
        for text, forms in translations(code).items()
        if text.context == ORDER
    ]
    assert sum(bool(orders) for orders, _ in examples) > 100
    misread = [f"{typed}: {read}" for orders, typed in examples if orders and (read := meaning(typed, code)) != orders]
    assert not misread, "\n".join(misread)


@each_translation
def test_so_does_each_order_that_a_sentence_names(code):
    tried, misread = 0, []
    for text, forms in translations(code).items():
        for words in told_to_type(text.english) if text.context != ORDER else ():
            meant = {frame: orders for frame in FRAMES if (orders := _needing(words, frame))}
            tried += bool(meant)
            offered = [(frame, typed) for frame in meant for typed in told_to_type(forms[0])]
            if meant and not any(meaning(frame.format(typed), code) == meant[frame] for frame, typed in offered):
                misread.append(f"{words}: {forms[0]}")
    assert tried > 100 and not misread, "\n".join(misread)


@each_translation
def test_a_blank_accusation_accuses_nobody(code):
    (blank,) = next(forms for text, forms in translations(code).items() if "SUSPECT with" in text.english)
    assert not any(getattr(order, kind, None) for order in meaning(blank, code) for kind in EDITION.decks)


@each_translation
def test_a_button_is_obeyed_at_once(party, code):
    """Through the whole server, whose reader of people's own words might ask where the grammar would not."""

    def press():
        button = re.search(r'href="mailto:[^"]*body=([^"]+)"', text_of(party.ann.last, "html"))
        party.ann.reply(unquote(unescape(button[1])))
        assert party.ann.row.play.understood and not party.ann.row.question, party.ann.reads

    party.ann.reply(order_for(code))
    press()
    assert party.events("suggested")
    party.ben.reply(f"show {party.ben.view.showable(party.ben.view.owed[0])[0]}")
    press()
    assert party.ann.player.seat.plan
