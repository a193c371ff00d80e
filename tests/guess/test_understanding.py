"""What is obeyed at once and what is offered, for one kind of reply at a time."""

from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from games.guess import understand
from games.guess.examples import choices_for
from games.guess.language import language
from games.guess.questions import PLAIN
from games.guess.understand import secrets
from games.orders import kinds as o
from games.orders import spell
from games.rules.card_names import fold
from tests.guess.scoring import SITUATIONS
from tests.guess.situations import CLASSIC, PEOPLE, arranged, obey, situation


def read(text, name="turn", *more, **changes):
    """What is obeyed now, and what is offered, as plain orders."""
    meant = understand(text, situation(name, *more, **changes))
    return tuple("; ".join(spell(order, CLASSIC) for order in orders) for orders in (meant.reading.orders, meant.offer))


def either(text, *where, **changes):
    return "; ".join(filter(None, read(text, *where, **changes)))


@pytest.mark.parametrize("signed", ["\n\nAnn x", "\nann xx", ". Ann x", "\n\nScarlett xox", "\n\nAnn Green\nTown Hall"])
def test_a_signature_names_neither_a_suspect_nor_a_room(signed):
    assert read(f"Library, with the rope{signed}") == read("Library, with the rope")


def test_an_afterthought_under_a_signature_counts():
    assert read("Hall, Green, rope\n\nAnn\n\nPS actually make it the knife") == (
        "",
        "go to the Hall; suggest Green with the Knife",
    )


@pytest.mark.parametrize(
    ("name", "card"),
    [("the living room", "Lounge"), ("saloon", "Lounge"), ("studio", "Study"), ("the lybrery", "Library")],
)
def test_everyday_names_of_rooms(name, card):
    assert either(f"take me to {name} please") == f"go to the {card}"


@pytest.mark.parametrize(("name", "card"), [("cord", "Rope"), ("candle", "Candlestick"), ("tube", "Lead Pipe")])
def test_everyday_names_of_weapons(name, card):
    assert f"suggest Plum with the {card}" in either(f"hall, plum with the {name}")


@pytest.mark.parametrize(
    ("text", "now", "offer"),
    [
        ("Say hello to Ben for me", "say: Say hello to Ben for me", ""),
        ("good luck, all", "say: good luck, all", ""),
        ("Could you tell Ben his shoe is undone :)", "say: tell Ben his shoe is undone :)", ""),
        ("say I have the rope", "", "say: I have the rope"),
        ("say I do not have the knife", "say: I do not have the knife", ""),
        ("say gl noobs\nlibrary green knife", "", "go to the Library; suggest Green with the Knife; say: gl noobs"),
        (
            "Hall, Plum, knife\n\nSay, isn't this fun? I have the rope so it can't be that.",
            "suggest Plum with the Knife in the Hall",
            "say: isn't this fun? I have the rope so it can't be that.",
        ),
    ],
)
def test_talk(text, now, offer):
    assert read(text) == (now, offer)


@pytest.mark.parametrize("reply", ["hall", "no, the knife", "what are my cards?", "hall, plum, knife"])
@pytest.mark.parametrize("move", [(), (o.Go(("library",)), o.Suggest("plum", "pipe"))])
def test_only_a_yes_sends_talk_that_was_held_back(reply, move):
    assert "say" not in read(reply, asked=(*move, o.Talk("say", "I have the rope")), offered=True)[0]


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("yo can u just play for me til monday", "away until monday"),
        ("We're off skiing from 28 December to 2 January, no phones", "away from 28 December to 2 January"),
        ("I am in Italy", "timezone Europe/Rome"),
        ("stop emailing me so much lol", "mail less"),
        ("Ben has the knife", "mark the Knife Mustard yes"),
        ("I think Dev has Green and the Knife", "mark Green Green maybe; mark the Knife Green maybe"),
        ("Ben has the Pipe or the Hall", "mark the Lead Pipe Mustard maybe; mark the Hall Mustard maybe"),
        ("Ben doesn't have the hall", "mark the Hall Mustard no"),
    ],
)  # fmt: skip
def test_absence_settings_and_marks(text, orders):
    assert either(text) == orders


def test_a_friend_goes_by_a_short_name():
    assert either("Jay has the knife", people=PEOPLE | {"mustard": ("jayyy",)}) == "mark the Knife Mustard yes"


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("can you chase Ben up", "nudge"),
        ("let's put the game on hold", "pause"),
        ("give them two more days", "extend 48 hours"),
    ],
)
def test_only_the_host_is_offered_the_hosts_orders(text, orders):
    assert read(text, hosts=True) == ("", orders)
    assert orders not in either(text)


@pytest.mark.parametrize("text", ["idk u pick", "skip"])
def test_leaving_it_to_us_is_answered_with_a_whole_turn(text):
    assert understand(text, situation("turn")).offer == choices_for(situation("turn").view)[0]


@pytest.mark.parametrize(
    "text",
    [
        "J'accuse! It was Mrs Peacock in the Ballroom with the revolver.",
        "its peacock w the gun in the ballroom, final answer",
    ],
)
def test_an_accusation_is_only_ever_offered(text):
    assert read(text) == ("", "accuse Peacock with the Revolver in the Ballroom; confirm")


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("How did I get into the Lounge?", "moved"),
        ("Can I take that back?", "undo"),
        ("Oops, I meant the candlestick. Can I change it?", "undo"),
        ("What is dagger? is the knife?", "card"),
        ("hello?? did it work", "worked"),
        ("Can you give me a hint?", "hint"),
        ("Which of my games are waiting on me?", "games"),
        ("What's the score so far?", "score"),
    ],
)
def test_questions(text, topic):
    assert understand(text, situation("was_shown")).reading.orders[0].topic == topic


def owing(*debts, shown=None):
    """Cat, who holds Green, the Lead Pipe, the Hall and the Conservatory, with other debts than the game gave her."""
    known = situation("owes")
    first = known.view.owed[0]
    table = structs.replace(
        known.view.table, debts=tuple(structs.replace(first, to=to, cards=cards) for to, cards in debts)
    )
    view = replace(known.view, table=table)
    vars(view)["shown"] = shown or {}
    return replace(known, view=view)


@pytest.mark.parametrize(
    ("text", "cards"), [("pipe for both", ("pipe", "pipe")), ("hall 4 ann pipe 4 ben", ("hall", "pipe"))]
)
def test_two_cards_owed(text, cards):
    cards_asked = ("green", "pipe", "hall")
    meant = understand(text, owing(("scarlet", cards_asked), ("mustard", cards_asked)))
    assert meant.offer == (o.Show(cards[0], "scarlet"), o.Show(cards[1], "mustard"))


@pytest.mark.parametrize("text", ["Same card as I showed Dev.", "Hall again."])
def test_the_same_card_again(text):
    meant = understand(
        text, owing(("scarlet", ("green", "pipe", "hall")), shown={"hall": ("green",), "pipe": ("scarlet",)})
    )
    assert meant.reading.orders + meant.offer == (o.Show("hall", "scarlet"),)


@pytest.mark.parametrize("text", ["Anything but the hall", "ugh, any of them except the hall I suppose"])
def test_a_card_that_is_ruled_out_is_never_offered(text):
    assert "Hall" not in either(text, "owes")


def test_joining_with_a_time_zone():
    assert either("join. my time is Italy", "invited") == "join; timezone Europe/Rome"


def test_every_topic_is_taught():
    assert set(language("en").topics.labels) == {*get_args(o.Topic), *PLAIN}


@pytest.mark.parametrize("name", SITUATIONS)
def test_every_example_that_we_give_can_be_played(name):
    live, seat, _ = arranged(name)
    for orders in choices_for(live.game.view(seat)):
        after, question = obey(live, seat, orders)
        assert not question and (after != live or not isinstance(orders[0], o.PlayOrder))


WORDS = [
    *fold("say tell everyone ann ben rope hall green pipe plum knife show not no yes accuse suggest passage").split(),
    *fold("stay roll or if x 2 away until monday cancel me i the to call it with bots in").split(),
    *(",", ".", "?", ":", "\n", "\n\n", "--", "@", '"', "a@b.example", "👍", "é"),
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS), max_size=14), st.sampled_from([*SITUATIONS, "invited"]), st.booleans())
def test_any_words_are_read_and_give_no_card_away(words, name, hosts):
    known = situation(name, hosts=hosts)
    meant = understand(" ".join(words), known)
    assert not secrets(meant.reading.orders, known)
