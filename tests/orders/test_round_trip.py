"""`parse` reads back what `spell` writes. Orders are built from their types, so a new kind or field is tried too."""

from functools import cache
from types import NoneType
from typing import Literal, get_args, get_origin

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.orders import Vocabulary, parse, spell
from games.orders import kinds as k
from games.orders.grammar import KNOWN_WORDS
from games.orders.sentences import CHANNELS
from games.rules.card_names import ORDER_WORDS, fold
from games.rules.options import OPTIONS, PRESETS
from games.words import languages
from tests.orders.table import SHELF

one_of = st.sampled_from
NAMES = one_of(("Zoë", "Prof. J. Green, Jr", "李 雷", "Mark and Done"))
LEVELS = one_of(("easy", "normal", "sharp"))
# Of orders that came after the list of words that no card may be called was fixed.
NEWER_WORDS = {
    "all",
    "chat",
    "daily",
    "for",
    "full",
    "games",
    "my",
    "less",
    "mail",
    "offer",
    "one",
    "prefer",
    "remove",
    "rounds",
    "usual",
    "week",
    "withdraw",
    *(
        "ask",
        "automatic",
        "discord",
        "slack",
        "club",
        "each",
        "every",
        "from",
        "games",
        "keep",
        "leave",
        "standings",
        "table",
        "this",
    ),
    "time",
}
NO_WORDS = {"round_trip", "warned"}  # only ever set by a question of ours


def several(values, fewest=0):
    return st.lists(values, min_size=fewest, max_size=3, unique=True).map(tuple)


def values_by_name(edition):
    """For each field whose type does not say enough: a `str` or an `int`, or a tuple of them."""
    seats, cards = one_of(edition.suspects), one_of(list(edition.cards))
    ways = one_of(edition.rooms) | one_of(sorted(edition.board.squares)) | one_of((k.STAY, k.PASSAGE, k.ROLL))
    return {
        **dict.fromkeys(("suspect", "seat", "to"), seats),
        **dict.fromkeys(("start", "end"), st.integers(0, 24 * 60 - 1)),
        **dict.fromkeys(("name", "title", "club"), NAMES),
        "weapon": one_of(edition.weapons),
        "room": one_of(edition.rooms),
        "card": cards,
        "cards": several(cards),
        "seats": several(seats),
        "holder": seats | one_of(("dummy", "envelope")),
        "ways": several(ways, fewest=1),
        "text": one_of(("to self: Plum?", '"no wait"', "- 👍")),
        "until": one_of(("3 January", "for 3 days", "next week", "2027-01-03")),
        "since": one_of(("28 December", "monday")),
        "who": one_of(("Zoë", "Mary Ann", "bot", "a.b@example.com")),
        "zone": one_of(("UTC", "Etc/GMT+5", "America/Port-au-Prince", "America/Argentina/Buenos_Aires")),
        "address": one_of(("a.b@example.com", "plum+hall@example.org")),
        "code": one_of(list(languages())),
        "preset": one_of(list(PRESETS)),
        "options": several(one_of([f"{name}={value}" for name, o in OPTIONS.items() for value in o.values])),
        "bots": st.lists(LEVELS, max_size=4).map(tuple),
        "fill": LEVELS,
        "url": one_of(("https://hooks.slack.com/services/T0/B0/xyz", "https://discord.com/api/webhooks/1/q-Z_z")),
        "hours": st.integers(1, 999),
    }


def values_of(field, by_name):
    optional = NoneType in get_args(field.type)
    shape = get_args(field.type)[0] if optional else field.type
    values = st.from_type(shape) if shape is bool or get_origin(shape) is Literal else by_name[field.name]
    return (values if field.required else st.just(field.default) | values) | (st.none() if optional else st.nothing())


def makes_sense(order):
    match order:
        case k.Away(until="next week", since=str()) | k.Holiday(until="next week", since=str()):
            return False
        case k.Join(suspect=None, partner=True) | k.Help(tips=True, full=True):
            return False
    return True


@cache
def orders_of_kind(kind, edition):
    by_name = values_by_name(edition)
    fields = {f.name: values_of(f, by_name) for f in msgspec.structs.fields(kind) if f.name not in NO_WORDS}
    return st.builds(kind, **fields).filter(makes_sense)


STAND_ALONE = [kind for kind in get_args(k.Order) if kind is not k.NextTurn]  # which test_later_turns.py spells


@pytest.mark.parametrize("kind", STAND_ALONE, ids=lambda kind: kind.__name__)
@settings(max_examples=60)
@given(data=st.data())
def test_an_order_reads_back_from_its_spelling(kind, data):
    edition = SHELF[data.draw(one_of(list(SHELF)))]
    order = data.draw(orders_of_kind(kind, edition))
    text = spell(order, edition)
    assert parse(text, Vocabulary(edition)).orders == (order,), text
    if "=" not in text and not text.startswith(("away", *CHANNELS)):  # no card may be called by a word of an order
        assert set(fold(text).split()) & KNOWN_WORDS <= {*ORDER_WORDS, *k.ONE_WORD_TOPICS, *NEWER_WORDS}
