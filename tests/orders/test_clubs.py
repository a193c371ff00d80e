import pytest

from games.guess import Situation, understand
from games.orders import Vocabulary, parse
from games.orders import kinds as o
from games.rules.editions import load_edition

WORDS = Vocabulary(load_edition("classic"))


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("New game for Sunday club", o.ClubGame(club="Sunday club")),
        ("new game for the club please", o.ClubGame()),
        (
            "new quick game for the Library Club, 2 bots",
            o.ClubGame("", "quick", (), ("normal",) * 2, club="the Library Club"),
        ),
        ("new game called Sunday club", o.NewGame("Sunday club")),
        ("Keep this table as Sunday club.\nThanks, Ann", o.KeepClub("Sunday club")),
        ("let's start a club called The Irregulars", o.KeepClub("The Irregulars")),
        ("keep this table as a club", o.KeepClub()),
        ("Standings?", o.Standings()),
        ("I'd like to leave Sunday club", o.LeaveClub("Sunday club")),
        ("deal me in every time", o.EveryGame(True)),
        ("add Zoe zoe@example.com to our club", o.InviteToClub("zoe@example.com", "Zoe")),
        ("remove Mary Ann from the club", o.RemoveFromClub("Mary Ann")),
    ],
)
def test_the_grammar_reads_a_clubs_orders(typed, order):
    assert parse(typed, WORDS).orders == (order,)


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("Could we turn this into a club and call it Sunday Sleuths?", o.KeepClub("Sunday Sleuths")),
        ("Shall we get the whole club together for a game?", o.ClubGame()),
        ("Sorry, please take me off the club", o.LeaveClub()),
        ("just put me in all the games automatically", o.EveryGame(True)),
        ("please stop putting me in automatically", o.EveryGame(False)),
    ],
)
def test_own_words_about_a_club_are_offered_and_never_obeyed(typed, order):
    meant = understand(typed, Situation(WORDS))
    assert (meant.reading.orders, meant.offer) == ((), (order,))
