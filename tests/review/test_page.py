import json
import re
from html import unescape
from io import StringIO
from pathlib import Path
from typing import get_args

import msgspec
import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games.deduction.hindsight import moments_of
from games.display.replay import scene
from games.models import ChatMessage, Event, Game, Player
from games.models.review import Review
from games.play.record import Record
from games.rules import events as e
from games.rules.chance import fingerprint
from games.services.moderation.remedies.rewind import Rewind
from games.services.refused import Refused
from tests.admin.moderators import decide, moderator
from tests.display.positions import TABLES, played
from tests.helpers import SEED, start_party
from tests.review.cases import WIN, cut_short, opened, shelved, wild_games

PARTS = ("", "step/", "record.json")
HASH = fingerprint(SEED)


def doors(party):
    return f"/play/{party.ben.player.link_key}/", f"/watch/{party.row.watch_key}/"


def words(response):
    assert response.status_code == 200
    return " ".join(unescape(strip_tags(re.sub(r"(?s)<svg.*?</svg>", " ", response.text))).split())


@pytest.fixture
def won(party):
    """Ann sees Cat's Candlestick, and Ben guesses right."""
    party.ann.reply("library, suggest plum with the candlestick")
    party.cat.reply("show candlestick")
    party.ben.reply(WIN)
    return party


def test_nothing_is_reachable_while_the_game_runs_even_to_one_who_is_out(client, party):
    party.ann.reply("accuse plum with the rope in the hall, confirm")
    party.ann.reply("peek")
    for door in (*doors(party), f"/play/{party.ann.player.link_key}/"):
        assert "review/" not in client.get(door).text
        for part in PARTS:
            response = client.get(f"{door}review/{part}?at=1&fingerprint={HASH}")
            assert response.status_code == 404 and "still sealed" in response.text
            assert not re.search(f"(?i)plum|knife|library|{SEED}", response.text)
    assert not Review.objects.exists()


def test_only_a_live_key_at_its_own_door_opens_it(client, won):
    seat, watch = won.ben.player.link_key, won.row.watch_key
    assert client.get(f"/play/{seat.upper()}/review/").status_code == 200
    Player.objects.filter(id=won.cat.id).update(left="replaced")
    for door in (f"play/{watch}", f"watch/{seat}", f"play/{won.cat.player.link_key}", f"watch/{won.id}", "play/%00"):
        assert [client.get(f"/{door}/review/{part}").status_code for part in PARTS] == [404] * 3


def test_players_and_spectators_are_led_to_the_solution_and_every_hand(client, won):
    for door, winner in zip(doors(won), ("You", "Ben"), strict=True):
        assert f'href="{door}review/"' in client.get(door).text
        page = words(client.get(f"{door}review/"))
        assert f"{winner} solved the case. {winner} made a lucky guess on turn 2" in page
        assert "In the envelope Professor Plum Knife Library" in page
        assert "Dev Miss Scarlet Mr. Green Revolver Lounge" in page
        assert "Cat showed Ann the Candlestick" in words(client.get(f"{door}review/?at=1"))


def test_talk_notes_plans_addresses_and_keys_stay_out(client, party):
    for channel in ("whisper", "note", "say"):
        ChatMessage.objects.create(
            game=party.row, player=party.cat.player, channel=channel, text="xyzzy", after_event=1
        )
    party.dev.reply("conservatory, suggest peacock with the wrench")
    assert party.dev.player.seat.plan
    party.ann.reply(WIN)
    private = ["xyzzy", "example.com", *(d.player.link_key for d in (party.ann, party.cat, party.dev))]
    for door, other in zip(doors(party), (party.row.watch_key, party.ben.player.link_key), strict=True):
        for part in PARTS:
            text = client.get(f"{door}review/{part}?at=1").text
            assert [secret for secret in (*private, other, "asked:", '"suggested"') if secret in text] == []


def test_the_table_has_the_numbers_of_the_chart(client, won):
    table = client.get(f"{doors(won)[0]}review/").text.partition("<tbody>")[2].partition("</tbody>")[0]
    rows = [[strip_tags(cell) for cell in re.findall(r"<t[hd].*?</t[hd]>", row)] for row in table.split("</tr>")[:-1]]
    assert rows[0] == ["the deal", "140", "150", "175", "160"] and rows[1][:2] == ["turn 1", "105"] and len(rows) == 2


def test_the_replay_keeps_within_the_game(client, won):
    for at, title in {"": "The deal", "-1": "The deal", "²": "The deal", " 1": "Turn 1", "99": "Turn 2"}.items():
        assert title in words(client.get(f"{doors(won)[0]}review/step/", {"at": at}))


def test_the_record_is_a_download_that_verifygame_accepts(client, won, tmp_path):
    response = client.get(f"{doors(won)[1]}review/record.json")
    assert response["Content-Disposition"] == f'attachment; filename="clue-{won.id}.json"'
    assert [seat["name"] for seat in response.json()["seats"]] == ["Ann", "Ben", "Cat", "Dev"]
    (tmp_path / "saved.json").write_bytes(response.content)
    call_command("verifygame", tmp_path / "saved.json", fingerprint=HASH, stdout=(said := StringIO()))
    assert "follow from the seed" in said.getvalue()


def test_a_pasted_fingerprint_is_compared(client, won):
    for pasted, answer in {
        HASH: "It matches",
        f" Fair-deal fingerprint: {HASH.upper()}. Ann": "It matches",
        f"> Fair-deal fingerprint:\r\n> {HASH[:40]}\r\n> {HASH[40:]}": "It matches",
        HASH[::-1]: "It does not match",
        SEED: "That is the seed",
        HASH[:-1]: "Copy the whole of it",
        f"{HASH}0": "Copy the whole of it",
        '"><script>': "Copy the whole of it",
        "a" * 401: "too long",
    }.items():
        response = client.get(f"{doors(won)[0]}review/", {"fingerprint": pasted})
        assert answer in words(response) and "<script>" not in response.text


def test_a_roll_that_was_tampered_with_is_reported(client, won):
    assert "follow from the seed, and every answer was truthful" in words(client.get(f"{doors(won)[0]}review/"))
    roll = Event.objects.filter(type="rolled").earliest("n")
    Event.objects.filter(pk=roll.pk).update(data=json.dumps(json.loads(roll.data) | {"dice": [6]}))
    page = words(client.get(f"{doors(won)[0]}review/"))
    assert "does not check out" in page and "The roll of turn 1 does not follow" in page and "truthful" not in page


def test_the_page_stands_without_its_analysis(client, won):
    for due_at, notice in ((won.row.ended, "still being worked out"), (None, "could not be worked out")):
        Review.objects.update(hindsight="", due_at=due_at)
        page = words(client.get(f"{doors(won)[0]}review/?at=1"))
        assert notice in page and "Cat showed Ann the Candlestick" in page and "All the cards" in page


def test_a_rewound_game_shows_the_undone_turn_as_it_was_played(client, party):
    party.ann.reply("library, suggest plum with the candlestick")
    party.cat.reply("show candlestick")
    decide(moderator(), party, Rewind(1), "A slip.")
    party.ann.reply(WIN)
    first, cut_short, again = (words(client.get(f"{doors(party)[0]}review/?at={at}")) for at in (1, 2, 3))
    assert "Turn 1: Ann undone" in first and "Library: Ann" in first and "The shaded turns were undone" in first
    assert "Ben had yet to move" in cut_short and "back to the start of turn 1" in cut_short
    assert "Turn 1: Ann Ann " in again and "Square P17: Ann" in again


def test_a_game_that_has_ended_cannot_be_rewound_so_its_review_stays_true(client, won):
    before = words(client.get(f"{doors(won)[0]}review/"))
    with pytest.raises(Refused, match="over"):
        decide(moderator(), won, Rewind(1), "Too late.")
    assert words(client.get(f"{doors(won)[0]}review/")) == before
    Game.objects.update(annulled=True)
    assert "annulled this result" in words(client.get(f"{doors(won)[0]}review/"))


def test_an_unsolved_game_has_a_review(client, db, clock):
    party = start_party(people=2, envelope=["plum", "knife", "library"])
    for detective, weapon in zip(party.detectives, ("rope", "wrench"), strict=True):
        detective.reply(f"accuse plum with the {weapon} in the library, confirm")
    page = words(client.get(f"{doors(party)[0]}review/"))
    assert "the case is unsolved. Nobody had the proof." in page and "The dummy hand" in page


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_every_option_and_edition_has_a_light_page_with_every_card(client, db, table):
    game = cut_short(played(*table), 3) if "edition=grand" in table else played(*table)
    stored = shelved(game, people=[f"<i>{n}" for n in range(10)], title="<i>Ours")
    response = client.get(f"{stored.path}?at=9")
    assert 'class="chart"' in response.text and len(response.content) < 150_000
    assert not re.search(r"<i>(\d|Ours)", response.text)
    hands = words(response).partition("All the cards")[2].partition("Was it fair")[0]
    edition = game.table.edition
    assert {card for card in edition.cards if edition.name(card) not in hands} == set(game.deal.envelope)


def test_a_long_game_takes_no_more_queries_than_a_short_one(client, won):
    counts = []
    for path in (f"{doors(won)[0]}review/", shelved(played(4)).path):
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_every_moment_of_random_games_has_words_and_the_board_of_its_time():
    assert any(type(event) is e.Rewound for game in wild_games() for event in game.events)
    for game in wild_games():
        view, began = opened(game), [event.n for event in game.events if type(event) is e.TurnBegan]
        stops = [event.n for event in game.events if type(event) in (e.TurnBegan, e.Rewound)] + [game.n + 1]
        for at in range(1, len(moments_of(view))):
            then, lines = scene(view, {}, at)
            table = game.until(min(n for n in stops if n > began[at - 1]) - 1).table
            assert lines and (then.table.tokens, then.table.locked) == (table.tokens, table.locked)


def test_the_docs_name_every_key_of_the_record_and_of_every_event():
    docs = (Path(__file__).parents[2] / "docs/record.md").read_text()
    rows = {row[1]: row[0] for row in re.finditer(r"(?m)^\| `(\w+)` \|.*", docs)}
    assert set(Record.__struct_fields__) <= set(rows)
    for kind in get_args(e.Event):
        keys = rows[kind.__struct_config__.tag].split("|")[2]
        assert set(re.findall(r"`(\w+)`", keys)) == {field.name for field in msgspec.structs.fields(kind)} - {"n"}
