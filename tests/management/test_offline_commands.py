"""simulate, deduce and verifygame. No test here may use the database."""

import json
from pathlib import Path
from statistics import median

import pytest

from games.rules.editions import edition_files
from tests.servers import Site

SIMULATE = ("simulate", "--games", 1, "--seats", 3, "--seed", 7, "--out", "out")
RECORD = Path("out/game-7-0001.json")


@pytest.fixture
def record(clue):
    clue(*SIMULATE)
    return json.loads(RECORD.read_text())


def test_the_summary_agrees_with_the_records(clue):
    said = clue(*SIMULATE, "--games", 5, "--bots", "easy, NORMAL,easy")
    games = [json.loads(file.read_text())["events"] for file in Path("out").iterdir()]
    assert len(games) == 5
    assert f"Median turns: {median(sum(e['type'] == 'turn_began' for e in events) for events in games)}\n" in said
    assert f"Wins for mustard (normal): {sum(events[-1]['winner'] == 'mustard' for events in games)}\n" in said


def test_the_same_seed_plays_the_same_game(clue, record):
    clue(*SIMULATE, "--out", "again")
    assert json.loads(Path("again", RECORD.name).read_text()) == record


def test_an_operators_edition_can_be_simulated_and_verified(clue, settings, tmp_path):
    settings.CLUE_EDITIONS_DIR = tmp_path
    Path("ours.toml").write_text(edition_files()["classic"].read_text().replace("Miss Scarlet", "Aunt Scarlet"))
    clue(*SIMULATE, "--option", "edition=ours")
    assert json.loads(RECORD.read_text())["seats"][0]["name"] == "Aunt Scarlet"
    assert "follow from the seed" in clue("verifygame", RECORD)


def test_before_the_first_event_a_seat_knows_its_hand_and_no_more(clue, record):
    odds = json.loads(clue("deduce", RECORD, "--seat", "Miss Scarlet", "--until", 0))
    assert {card for card, at in odds["cards"].items() if at == {"scarlet": 1}} == set(record["seats"][0]["hand"])
    assert all(sum(at.values()) == pytest.approx(1) for at in odds["cards"].values())
    assert odds["deals"] > json.loads(clue("deduce", RECORD, "--seat", "scarlet"))["deals"] > 0


def test_a_fingerprint_is_read_as_it_is_pasted_from_a_mail(clue, record):
    pasted = f" {record['fingerprint'][:32].upper()}\n{record['fingerprint'][32:]}."
    assert "follow from the seed" in clue("verifygame", RECORD, "--fingerprint", pasted)
    assert "does not match" in clue.refuses("verifygame", RECORD, "--fingerprint", "0" * 64)
    assert "64 hex digits" in clue.refuses("verifygame", RECORD, "--fingerprint", record["fingerprint"][:40])


def test_a_changed_die_is_found(clue, record):
    roll = next(event for event in record["events"] if event["type"] == "rolled")
    roll["dice"] = [roll["dice"][0] % 6 + 1]
    RECORD.write_text(json.dumps(record), encoding="utf-8-sig")
    assert "The roll of turn 1 does not follow" in clue.refuses("verifygame", RECORD)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (("simulate", "--games", 1), "required: --seats, --out"),
        ((*SIMULATE, "--games", "many"), "give a whole number from 1 to"),
        ((*SIMULATE, "--games", 0), "give a whole number from 1 to"),
        ((*SIMULATE, "--seats", 7), "for 2 to 6 seats, not 7"),
        ((*SIMULATE, "--bots", "easy,sharp"), "one for each of 3 seats"),
        ((*SIMULATE, "--bots", "genius"), "no bot called 'genius'"),
        ((*SIMULATE, "--preset", "slow"), "Choose from: classic,"),
        ((*SIMULATE, "--out", RECORD), "records cannot be written there"),
        (("deduce", RECORD, "--seat", "plum"), "Nobody plays plum"),
        (("deduce", RECORD, "--seat", "rope"), "no suspect called 'rope'"),
        (("deduce", RECORD, "--seat", "white", "--until", 99999), "no event 99999"),
        (("deduce", "missing.json", "--seat", "white"), "missing.json: the file cannot be read"),
        (("verifygame", "out"), "out: the file cannot be read"),
        (("simulat",), "no command called 'simulat'"),
    ],
)
def test_a_mistake_is_one_line(clue, record, arguments, says):
    assert says in clue.refuses(*arguments)


@pytest.mark.parametrize("saved", [b"", b"[]", b'{"format": 1', b"\xff\xfe{\x00", b'{"x":' + b"[" * 100_000])
def test_a_file_that_is_no_record_is_named(clue, saved):
    Path("bad.json").write_bytes(saved)
    assert clue.refuses("verifygame", "bad.json").startswith("bad.json: ")


@pytest.mark.servers
def test_they_and_help_leave_no_data_folder_and_need_no_sound_settings():
    with Site() as site:
        assert "newgame" in site.run("--help")
        site.env["DATABASE_URL"] = "nonsense"
        site.run(*SIMULATE)
        site.run("verifygame", RECORD)
        site.run("deduce", RECORD, "--seat", "white")
        assert [path.name for path in site.folder.iterdir()] == ["out"]
