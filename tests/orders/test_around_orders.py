"""Greetings, signatures, talk, and our own mail coming back."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.orders import Reading, Vocabulary
from games.orders import kinds as k
from games.orders.grammar import KNOWN_WORDS
from games.orders.sentences import Pieces
from tests.orders.table import CLASSIC, PLAYERS, orders, read


@pytest.mark.parametrize(
    "text", ["", "Thanks so much! 🙏", "OK", "hello", "Good luck Plum!", "Nice try, Dev :)", "Dear Bob,\nLove, Plum"]
)
def test_pleasantries_are_an_empty_reading(text):
    assert read(text) == Reading()


@pytest.mark.parametrize(
    "ending",
    [
        "\nAnn",
        " - Ann",
        "\nAnn White",
        "\n\nRegards\nProfessor Plum",
        "\nThanks,\nMrs White\n12 Green Lane\nTown Hall Library",
        "\n\nLots of love, Granny xx\n\nSent from my phone",
        "\n-- \nA. Smith | Green Energy Ltd\nThink green before printing.",
    ],
)
def test_a_signature_changes_nothing(ending):
    assert read("hall, plum with the rope" + ending) == Reading(orders=(k.Suggest("plum", "rope", "hall"),))


@pytest.mark.parametrize("between", [". ", "\n", "\n\n"])
def test_harmless_sentences_are_skipped_and_listed(between):
    reading = read(f"go to the hall{between}The dog is ill")
    assert reading == Reading(orders=(k.Go(("hall",)),), skipped=("The dog is ill",))


@pytest.mark.parametrize(
    "text",
    [
        "Back from town. Say hi to Tom. Stay dry!",
        "I don't have any of those",
        "call me later",
        "I can't wait!",
        "I am away until Monday with no access to email.",
        "Thanks!\nHow so?",
    ],
)
def test_chat_is_not_orders(text):
    assert orders(text) == []
    assert read(text).skipped


def test_talk_runs_to_the_blank_line_and_is_never_orders():
    assert orders("show rope\nSay: Not PLUM. No wait,\naccuse!\n\ndone") == [
        k.Show("rope"),
        k.Talk("say", "Not PLUM. No wait, accuse!"),
        k.Done(),
    ]


def test_yes_stands_beside_talk():
    assert orders("yes\ntell everyone: here goes") == [k.Confirm(), k.Talk("say", "here goes")]


OUR_PARAGRAPHS = [
    "It is your move, Ann. You threw a 3. Where to? Pick any room, and I will say how far it is.",
    "Within reach: the Study or the Hall\nExample: go to the Hall, suggest Plum with the Rope\nExample: done",
    "Your plan: go to the Hall. Suggest Mrs. White with the Rope. Done.",
    "Your cards: Mrs. Peacock / Rope / Lead Pipe / Dining Room\nFar off: Study 9 / Lounge 11",
    'Dev said: "Hi. Library. Accuse Plum with the rope in the hall, confirm! say boo"',
    'Ben said: "ha". Resign. Confirm. "ha"',
    'I could not follow "well. Done. Yes". As it names a card, I played nothing.',
    "A card is due. Show Dev one of these two. Please note that nobody else sees it.",
    "You may not wait here. Stay in the Lounge only when a suggestion has brought you there.",
    "That was clear. Plum with the Rope in the Hall was disproved by Ben. Help is always at hand.",
    "In the Library or the Hall? With which weapon? Peacock, then?",
    "Lost? Reply with the single word HELP, or with STATUS to see your cards.",
    "1) Dev is waiting.\nHe asked: Peacock with the Rope in the Ballroom\nResult: Cat passed; you did not",
]


@pytest.mark.parametrize("mail", [*OUR_PARAGRAPHS, "\n\n".join(OUR_PARAGRAPHS)], ids=lambda mail: mail[:20])
@pytest.mark.slow
def test_our_own_mail_is_never_orders_however_it_is_wrapped(mail):
    for width in range(20, 79):
        wrapped = "\n".join(textwrap.fill(line, width) for line in mail.split("\n"))
        # A problem would hide the orders, so look under it too.
        assert list(understood(wrapped)) == [], wrapped
        assert read(wrapped).orders == ()


def understood(text):
    for piece in Pieces(text, Vocabulary(CLASSIC, "scarlet", PLAYERS)):
        yield from (meaning for meaning in piece.meanings or () if isinstance(meaning, k.BaseOrder))


def test_a_players_orders_survive_any_wrapping():
    text = (
        "Show Dev the lead pipe. I would like to go to the billiard room and suggest Mrs. White with the candle stick."
    )
    meant = [k.Show("pipe", "green"), k.Go(("billiard",)), k.Suggest("white", "candlestick")]
    for width in range(20, 79):
        assert orders(textwrap.fill(text, width)) == meant


ODD = ["plum", "rope", "hall", "Ben", "Ann", "H20", "a@b.cd", "x=y", "2", "²", "9" * 5000, "\ud800", "İ", "ſay", "😀"]
SIGNS = [*'\n.,?:"/-<>', "\n\n", "\r", "\x00", "\nsay", "\nnew game", "\ninvite", "\nquiet", "\nmark", "\nshow"]
WORDS = st.one_of(*map(st.sampled_from, (sorted(KNOWN_WORDS), ODD, SIGNS)), st.text(max_size=4))


@settings(max_examples=600)
@given(st.lists(WORDS, min_size=1, max_size=9).map(" ".join))
@pytest.mark.slow
def test_no_text_raises(text):
    reading = read(text)
    assert not (reading.problem and reading.orders)
