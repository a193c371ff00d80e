import json
from pathlib import Path

import pytest

from games.models import Game, Person
from games.rules.options import OPTIONS, PRESETS
from tests.helpers import FOUR_SEATS

pytestmark = pytest.mark.django_db
ANN, BEN = ("--player", "Ann <ann@example.com>"), ("--player", "Ben <ben@example.com>")
BOT = ("--bot", "easy")


def started(clue, *arguments):
    return Game.objects.get(id=clue("newgame", *arguments).splitlines()[-1])


def test_seats_keep_the_order_in_which_people_and_bots_were_given(clue):
    game = started(clue, *BOT, *ANN, "--bot", "Mrs. WHITE=Sharp", *BEN)
    assert dict(game.seats.values_list("suspect", "bot")) == {
        "scarlet": "easy", "mustard": "", "white": "sharp", "green": "",
    }  # fmt: skip
    assert dict(game.players.values_list("name", "seat__suspect")) == {"Ann": "mustard", "Ben": "green"}


@pytest.mark.parametrize(
    ("typed", "name", "address"),
    [
        ("  Ann   Lee<Ann@Example.com> ", "Ann Lee", "ann@example.com"),
        ('"Lee, Ann" <ann@example.com>', "Lee, Ann", "ann@example.com"),
        ("Lee, Ann <ann@example.com>", "Lee, Ann", "ann@example.com"),
        ("Zoë (mum) <zoe@example.com>", "Zoë (mum)", "zoe@example.com"),
        ("ann.lee@example.com", "Ann Lee", "ann.lee@example.com"),
        ("Ann ann@example.com", "Ann", "ann@example.com"),
        ("Ann <a=b@example.com>", "Ann", "a=b@example.com"),
        ("miss scarlet = Ann <ann@example.com>", "Ann", "ann@example.com"),
    ],
)
def test_a_player_is_read_as_people_write_one(clue, typed, name, address):
    game = started(clue, "--player", typed, *BOT, *BOT)
    assert list(game.players.values_list("name", "address__email", "seat__suspect")) == [(name, address, "scarlet")]


def test_the_same_suspect_twice_makes_partners_and_one_needs_no_address(clue):
    game = started(clue, "--player", "plum=Ann <ann@example.com>", "--player", "Plum=Kit", *BEN, *BOT)
    partners = game.players.filter(seat__suspect="plum").values_list("name", "address__email")
    assert dict(partners) == {"Ann": "ann@example.com", "Kit": None}


def test_an_option_overrides_its_preset(clue):
    game = started(clue, *ANN, *BEN, *BOT, "--preset", "Quick", "--option", "pace=none", "--title", "Sunday")
    assert (game.title, game.house_rules.movement, game.house_rules.pace) == ("Sunday", "two_dice", "none")


def test_the_record_shows_the_set_up_that_was_asked_for(clue):
    Path("setup.json").write_text(json.dumps(FOUR_SEATS), encoding="utf-8-sig")
    game = started(clue, *ANN, *BEN, *BOT, *BOT, "--setup", "setup.json")
    record = json.loads(clue("exportgame", f" {game.id.upper()} "))
    assert (record["id"], record["envelope"]) == (game.id, FOUR_SEATS["envelope"])
    assert [seat["name"] for seat in record["seats"]] == ["Ann", "Ben", "Mrs. White", "Mr. Green"]
    assert set(record["seats"][0]["hand"]) == set(FOUR_SEATS["hands"]["scarlet"])


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ((), "Nobody is playing"),
        (ANN, "for 2 to 6 seats, not 1"),
        ((*ANN, *BOT * 6), "has 6 seats"),
        ((*ANN, "--player", "Ben"), "Ben needs an email address"),
        ((*ANN, "--player", ""), "is empty"),
        ((*ANN, "--player", "Ben <ben@>"), "not an email address"),
        ((*ANN, "--player", "Ben <ben@example.com"), "Write each player as"),
        ((*ANN, "--player", "Ben <b@example.com>, Cat <c@example.com>"), "Write each player as"),
        ((*ANN, "--player", "Us <clue@game.example>"), "the game's own address"),
        ((*ANN, "--player", f"{'B' * 500} <ben@example.com>"), "this one has 500"),
        ((*ANN, "--player", "pink=Ben <ben@example.com>"), "no suspect called 'pink'. Choose from: scarlet,"),
        ((*ANN, "--bot", "genius"), "Choose from: easy, normal, sharp"),
        ((*ANN, "--bot", "plum=easy", "--bot", "plum=easy"), "cannot share"),
        ((*ANN, *BOT, "--option", "movement=fly"), "Choose from: die,"),
        ((*ANN, *BOT, "--option", "edition=lost"), "no edition called 'lost'"),
        ((*ANN, *BOT, *BOT, "--preset", "duel"), "for 2 seats, not 3"),
        ((*ANN, *BOT, "--setup", "missing.json"), "missing.json: the file cannot be read"),
        ((*ANN, *BOT, "--title", "x" * 500), "this one has 500"),
        ((*ANN, *BOT, "--colour"), "unrecognized arguments: --colour"),
    ],
)
def test_a_mistake_is_one_line_and_leaves_nothing_behind(clue, arguments, says):
    assert says in clue.refuses("newgame", *arguments)
    assert not Game.objects.exists()
    assert not Person.objects.exists()


def test_an_unknown_game_has_no_record(clue):
    assert clue.refuses("exportgame", "nope") == "There is no game with the id 'nope'."


def test_help_lists_every_option_and_preset(clue, capsys):
    with pytest.raises(SystemExit):
        clue("newgame", "--help")
    shown = capsys.readouterr().out
    assert all(f"{option.name}={value}" in shown for option in OPTIONS.values() for value in option.values)
    assert all(preset.summary in shown for preset in PRESETS.values())
