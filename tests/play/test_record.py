import json
from random import Random

import pytest

from games.play import play_out, record_of
from games.play.record import read_record
from games.play.simulate import seed_for
from games.play.verify import faults
from games.rules import Options, SetupError, load_edition
from games.rules.cards import parse_edition
from tests.play.combinations import random_table

PUBLISHED_TYPES = {"turn_began", "rolled", "moved", "suggested", "passed", "disproved", "shown", "accused", "ended"}


@pytest.fixture
def record():
    edition = load_edition("classic")
    return record_of(play_out(edition, Options(), dict.fromkeys(edition.suspects[:4], "easy"), seed_for(1, 1)))


def first(record, kind):
    return next(event for event in record["events"] if event["type"] == kind)


@pytest.mark.parametrize("run", range(12))
def test_bots_finish_any_combination_and_its_record_reads_back(run):
    options, seats = random_table(Random(run))
    game = play_out(load_edition(options.edition), options, dict.fromkeys(seats, "easy"), seed_for(2, run))
    assert game.table.winner
    record, again = read_record(json.dumps(record_of(game)))
    assert (again.events, again.deal) == (game.events, game.deal)
    assert faults(again, record.fingerprint) == []


def test_an_operators_edition_travels_in_the_record():
    edition = parse_edition(load_edition("classic").source.replace("Miss Scarlet", "Fräulein Rot"))
    game = play_out(edition, Options(edition="ours"), dict.fromkeys(edition.suspects[:3], "easy"), seed_for(3, 1))
    assert read_record(json.dumps(record_of(game)))[1].table.edition.name("scarlet") == "Fräulein Rot"


def test_a_record_with_only_the_published_keys_and_unknown_extras_is_read(record):
    full = read_record(json.dumps(record))[1]
    ours = ("suggestion", "reason", "steps")
    events = [{k: v for k, v in e.items() if k not in ours} for e in record["events"] if e["type"] in PUBLISHED_TYPES]
    events.insert(3, {"n": 3, "type": "thunder"})
    plain = {key: value for key, value in record.items() if key not in ("seed", "fingerprint", "setup")}
    game = read_record(json.dumps(plain | {"events": events, "options": {}, "weather": "foul"}))[1]
    assert game.view("scarlet").inquiries == full.view("scarlet").inquiries


@pytest.mark.parametrize(
    "spoil",
    [
        lambda record: record.update(format=2),
        lambda record: record.pop("seats"),
        lambda record: record["seats"][0]["hand"].pop(),
        lambda record: record.update(options={"movement": "hop"}),
        lambda record: first(record, "suggested").update(cards=["a", "b", "c"]),
        lambda record: first(record, "passed").update(seat="plum"),
        lambda record: record["events"].append({}),
    ],
)
def test_a_broken_record_is_refused_with_the_cause(record, spoil):
    spoil(record)
    with pytest.raises(SetupError, match=r"not a game record: \S"):
        read_record(json.dumps(record))


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda record: record.update(seed="00" * 32), "does not match the published fingerprint"),
        (lambda record: record["weapons"].update(rope=record["weapons"]["pipe"]), "deal does not follow"),
        (lambda record: (roll := first(record, "rolled")).update(dice=[roll["dice"][0] % 6 + 1]), "roll of turn 1"),
        (lambda record: first(record, "disproved").update(type="passed"), "was not truthful"),
        (lambda record: first(record, "shown").update(card=record["envelope"][0]), "not one that could be shown"),
        (lambda record: first(record, "accused").update(correct=False), "was misjudged"),
    ],
)
def test_verifying_finds_each_kind_of_tampering(record, spoil, fault):
    spoil(record)
    found = faults(read_record(json.dumps(record))[1], record["fingerprint"])
    assert any(fault in each for each in found)
