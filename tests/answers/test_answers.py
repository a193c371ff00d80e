"""What each answer says, in one game. Ann stands on P17 with a 5, which reaches the Library and the Hall."""

from itertools import product

import pytest

from games.answers import Standpoint, answer
from games.answers.help import help_now
from games.answers.rules import explain
from games.orders import Vocabulary, parse
from games.rules import choose_options
from games.rules.options import OPTIONS
from games.rules.referee import rewind
from games.words import Words
from tests.play.typed_game import NAMES, TypedGame

SEATS = {name: seat for seat, name in NAMES.items()}
SHOWN = (("Ann", "library, plum with the pipe"), ("Ben", "show pipe"))
SUMMONED = (("Ann", "hall, white with the knife"),)
OUT = (("Ann", "accuse green knife library confirm"),)
WON = (("Ann", "accuse plum knife library confirm"),)
PLANNED = (("Cat", "ballroom, plum with the rope"),)


def after(replies, *options):
    game = TypedGame(*options, dice=(5, 4))
    for name, text in replies:
        game.plays(SEATS[name], text)
    return game


def said(game, name, question):
    edition, seat = game.table.edition, SEATS[name]
    (ask,) = parse(f"question={question}", Vocabulary(edition)).orders
    return Words(edition, NAMES)(answer(Standpoint(game.view(seat), game.plan(seat)), ask))


@pytest.mark.parametrize(
    ("replies", "name", "question", "opening"),
    [
        ((), "Cat", "hand", "You hold White, the Candlestick, the Conservatory and the Billiard Room."),
        (SHOWN, "Ann", "possible", "Suspects still possible: Scarlet, Mustard, White, Green, Plum. Weapons still "
         "possible: Knife, Candlestick, Revolver."),
        (SHOWN, "Ann", "possible pipe", "It is not the Lead Pipe: Ben showed you that card"),
        (SHOWN, "Cat", "possible pipe", "It could still be the Lead Pipe"),
        ((*OUT, ("Ann", "peek")), "Ann", "possible", "In the envelope: Plum, the Knife and the Library."),
        (SHOWN, "Ann", "shown", "You were shown the Lead Pipe by Ben."),
        (SHOWN, "Ann", "shown for white", "You have been shown no card by Cat."),
        (SHOWN[:1], "Ann", "shown", "Nobody has shown you a card yet. You are waiting for a card from Ben."),
        (SHOWN, "Cat", "shown for mustard for scarlet", "What Ben showed Ann is known only to them"),
        (SHOWN, "Ben", "showed", "You showed the Lead Pipe to Ann."),
        (SHOWN[:1], "Ben", "owed", "The only card that you can show to Ann is the Lead Pipe."),
        (SHOWN, "Dev", "last", "The last suggestion by Ann was Plum with the Lead Pipe in the Library. It was "
         "disproved by Ben."),
        (SHOWN, "Dev", "last for white", "There has been no suggestion from Cat yet."),
        ((), "Dev", "turn", "It is Ann's turn. You play after Ben and Cat."),
        (SHOWN[:1], "Ben", "turn", "It is your turn. You also owe a card to Ann."),
        (WON, "Ben", "turn", "The game is over: it was won by Ann."),
        ((), "Ann", "players for green", "Mr. Green is played by Dev, with 4 cards."),
        ((), "Ann", "players plum", "Nobody plays Professor Plum"),
        ((), "Cat", "me", "You are Mrs. White."),
        ((), "Ann", "todo", "It is your turn: choose a room"),
        (OUT, "Ann", "todo", "You accused wrongly"),
        (PLANNED, "Cat", "todo", "Nothing: your plan will play by itself"),
        ((), "Ann", "reach", "You can walk into the Library or the Hall this turn."),
        ((), "Ann", "reach hall", "From where you are, it is 5 steps to the Hall. You can get there this turn."),
        ((), "Ann", "distance kitchen", "From where you are, it is 21 steps to the Kitchen. That is out of reach this "
         "turn. Or it is 7 steps to the Study, whose secret passage leads there."),
        ((), "Ann", "where", "You are in the corridor, on P17."),
        (SHOWN, "Dev", "where plum", "Professor Plum is in the Library."),
        (SHOWN, "Dev", "where for scarlet", "Miss Scarlet, played by Ann, is in the Library."),
        (SUMMONED, "Cat", "moved", "You were brought to the Hall by Ann, whose suggestion named your suspect."),
        (SHOWN, "Ann", "moved", "You walked to the Library"),
        (SHOWN, "Ben", "die", "You rolled 4."),
        (SHOWN, "Ben", "die for scarlet", "The last roll by Ann was 5."),
        ((), "Ann", "passage lounge", "The secret passage from the Lounge leads to the Conservatory."),
        (PLANNED, "Cat", "plan", "Your plan is to go to the Ballroom, then suggest Plum with the Rope."),
        (PLANNED, "Dev", "plan", "You have no plan."),
        (PLANNED, "Cat", "undo", "You can change your plan until it plays"),
        (SHOWN, "Ann", "undo", "No: what has been played cannot be taken back."),
        ((), "Ann", "card wrench", "The Wrench is one of the 6 weapons."),
    ],
)  # fmt: skip
def test_the_answer_comes_first(replies, name, question, opening):
    assert said(after(replies), name, question).startswith(opening)


def test_what_a_rewind_undid_is_not_the_last_suggestion_nor_how_one_got_here():
    game = after(SUMMONED)
    game.live = game.live.after(rewind(game.live.game, 1), "moderator")
    assert said(game, "Cat", "last") == "Nobody has made a suggestion yet."
    assert said(game, "Cat", "moved").startswith("You have not moved yet.")


@pytest.mark.parametrize(
    ("level", "hint", "standing"),
    [
        ("blank", "I have no hint for you", "It could still be Plum"),
        ("facts", "I may draw no conclusions for you", "It could still be Plum"),
        ("deduce", "It must be Plum and the Library.", "It must be Plum."),
    ],
)
def test_no_answer_concludes_more_than_the_games_notebook(level, hint, standing):
    game = after([("Ann", "library, plum with the rope")], f"notebook={level}")
    assert said(game, "Ann", "hint").startswith(hint)
    assert said(game, "Ann", "possible plum").startswith(standing)


def test_the_rules_take_at_most_150_words_and_follow_every_option_that_changes_them():
    names = ("movement", "leftovers", "accuse_after_disproof", "last_standing", "skeleton_key")
    choices = list(product(*([f"{name}={value}" for value in OPTIONS[name].values] for name in names)))
    texts = {Words()(explain("rules", choose_options(chosen))) for chosen in choices}
    assert len(texts) == len(choices)
    assert max(len(text.split()) for text in texts) <= 150


@pytest.mark.parametrize(("replies", "name", "offered", "not_offered"), [
    ((), "Ann", "Go to the Library", "Show"),
    (SHOWN[:1], "Ben", "Show the Lead Pipe", "CANCEL"),
    (PLANNED, "Cat", "CANCEL", "ACCUSE"),
    (OUT, "Ann", "PEEK", "suggest"),
    (WON, "Ben", "REMATCH", "AWAY"),
])  # fmt: skip
def test_help_is_for_this_moment(replies, name, offered, not_offered):
    game, seat = after(replies), SEATS[name]
    text = Words(game.table.edition, NAMES)(help_now(Standpoint(game.view(seat), game.plan(seat))))
    assert offered in text and not_offered not in text
