from pathlib import Path
from typing import get_args

import pytest

from games.orders import kinds as k
from games.orders.grammar import KNOWN_WORDS
from games.orders.help import TIPS, help_for
from games.orders.sentences import CHANNELS
from games.rules.card_names import ORDER_WORDS, fold, spellings
from games.rules.options import Options
from tests.orders.table import CLASSIC, SHELF, orders, read

EVERY_KIND = set(get_args(k.Order))


@pytest.mark.parametrize("edition", SHELF.values(), ids=SHELF)
def test_every_name_of_every_card_is_read(edition):
    for card in edition.cards.values():
        for name in {card.id, card.name, card.name.upper(), *card.nicknames, *spellings(card)}:
            assert orders(f"show {name}", edition=edition) == [k.Show(card.id)], name


def examples(edition, **options):
    return [text for entry in help_for(edition, Options(**options), host=True) for text in entry.examples]


@pytest.mark.parametrize("edition", SHELF.values(), ids=SHELF)
def test_help_has_a_working_example_of_every_order(edition):
    readings = {text: read(text, edition=edition) for text in examples(edition, skeleton_key=True)}
    assert [text for text, reading in readings.items() if reading.skipped or not reading.orders] == []
    assert {type(order) for reading in readings.values() for order in reading.orders} == EVERY_KIND


def test_help_follows_the_options():
    assert "roll" in examples(CLASSIC)
    assert "roll" not in examples(CLASSIC, movement="up_to_six")
    assert not any(text.startswith("lock") for text in examples(CLASSIC))
    assert any("3 of your 9" in entry.meaning for entry in help_for(CLASSIC, Options(movement="nine_moves")))
    assert not any("nudge" in entry.examples for entry in help_for(CLASSIC, Options()))


def test_the_words_of_help_are_not_orders():
    meanings = [entry.meaning for entry in help_for(CLASSIC, Options(skeleton_key=True), host=True)]
    assert [text for text in (*meanings, *TIPS) if read(text).orders] == []


def test_the_manual_lists_every_example():
    page = (Path(__file__).parents[2] / "docs" / "orders.md").read_text("utf-8")
    assert [text for text in examples(CLASSIC, skeleton_key=True) if f"`{text}`" not in page] == []


def test_order_words_keep_step_with_the_parser():
    assert ORDER_WORDS - KNOWN_WORDS - set(CHANNELS) == {"example"}


def test_names_are_compared_without_case_accents_or_punctuation():
    assert fold("  Mrs. BÉA-Lou  O’Hara ") == "mrs bea lou ohara"
    assert fold("ＲＯＰＥ") == "rope"
    assert fold("ガン") != fold("カン")
