import random
from pathlib import Path
from typing import get_args

import pytest

from games.orders import Vocabulary, parse, spell
from games.orders import kinds as k
from games.orders.grammar import KNOWN_WORDS
from games.orders.help import TIPS, help_for
from games.orders.sentences import CHANNELS
from games.rules.card_names import ORDER_WORDS, fold, spellings
from games.rules.cards import parse_edition
from games.rules.options import OPTIONS, PRESETS, Options
from tests.orders.table import CLASSIC, EDITIONS, orders, read

RENAMED = {
    "Plum": "Проф. Слива",
    "Rope": "रस्सी",
    "Study": "書斎",
    "Hall": "St. Éloi's Hall, East",
    "Knife": "S & W .38",
}
source = CLASSIC.source
for old, new in RENAMED.items():
    source = source.replace(f'"{old}"', f'"{new}"')
SHELF = EDITIONS | {"an operator's": parse_edition(source)}
EVERY_KIND = set(get_args(k.Order))


def one_of_each(edition, chance):
    pick = chance.choice
    seat, room, card = pick(edition.suspects), pick(edition.rooms), pick(list(edition.cards))
    case = [pick((None, pick(deck))) for deck in edition.decks.values()]
    ways = [*edition.rooms, pick(sorted(edition.board.squares)), k.STAY, k.PASSAGE, k.ROLL]
    name, on, address = (
        pick(("Zoë", "Prof. J. Green, Jr", "李 雷", "Mark and Done")),
        pick((True, False)),
        "a.b@example.com",
    )
    bots = tuple(chance.choices(("easy", "normal", "sharp"), k=chance.randint(0, 4)))
    option = pick(list(OPTIONS.values()))
    choices = (f"{option.name}={pick(list(option.values))}",)
    bare = (k.AccuseIfUndisproved, k.Done, k.Pass, k.Cancel, k.Confirm, k.No, k.Peek, k.Status, k.History, k.Back)
    return [
        *(kind() for kind in (*bare, k.Resign, k.Unsubscribe, k.NewLink, k.Erase, k.Rematch, k.Nudge)),
        *(kind(on) for kind in (k.Help, k.Auto, k.Manual, k.Pause)),
        k.Go(tuple(chance.sample(ways, chance.randint(1, 3)))),
        k.Suggest(*case, again=on),
        k.Accuse(*case),
        k.Ask(pick(get_args(k.Topic)), pick(((), (card,))), pick(((), (seat,)))),
        k.Lock(room),
        k.Unlock(room),
        k.Mention(card),
        k.Show(pick((card, None)), pick((seat, None))),
        k.Talk(pick(list(CHANNELS.values())), pick(("to self: Plum?", '"no wait"', "- 👍"))),
        k.Mark(card, pick((seat, "dummy", "envelope")), pick(("yes", "no", "maybe", None))),
        k.Away(pick((None, "3 January", "for 3 days", "next week", "2027-01-03"))),
        k.Timezone(pick(("UTC", "Etc/GMT+5", "America/Port-au-Prince", "America/Argentina/Buenos_Aires"))),
        k.Quiet(chance.randrange(1440), chance.randrange(1440)),
        k.CallMe(name),
        k.ChangeAddress(address),
        k.NewGame(pick(("", name)), pick((None, *PRESETS)), pick(((), choices)), bots, pick((None, seat))),
        pick((k.Join(), k.Join(seat, on))),
        k.Invite(address, pick(("", name))),
        k.Start(bots, pick((None, "sharp"))),
        k.Replace(seat, address, pick(("", name))),
        k.Mend(seat, address),
        k.Extend(pick((None, 1, 36))),
    ]


@pytest.mark.parametrize("edition", SHELF.values(), ids=SHELF)
def test_every_order_reads_back_from_its_spelling(edition):
    chance = random.Random(7)
    for _ in range(30):
        sample = one_of_each(edition, chance)
        assert set(map(type, sample)) == EVERY_KIND
        for order in sample:
            text = spell(order, edition)
            assert parse(text, Vocabulary(edition)).orders == (order,), text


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
    chance = random.Random(7)
    spelled = [spell(order, CLASSIC) for _ in range(30) for order in one_of_each(CLASSIC, chance)]
    plain = [text for text in spelled if "=" not in text and not text.startswith(("away", *CHANNELS))]
    assert {word for text in plain for word in fold(text).split()} & KNOWN_WORDS <= {*ORDER_WORDS, *k.ONE_WORD_TOPICS}


def test_names_are_compared_without_case_accents_or_punctuation():
    assert fold("  Mrs. BÉA-Lou  O’Hara ") == "mrs bea lou ohara"
    assert fold("ＲＯＰＥ") == "rope"
    assert fold("ガン") != fold("カン")
