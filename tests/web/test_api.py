import io
import re
from pathlib import Path

import pytest
from django.db import OperationalError

from games.models import Player
from tests.helpers import start_party, work


def bearer(detective):
    return {"Authorization": f"Bearer {detective.player.link_key}"}


def look(client, detective):
    return client.get("/api/v1/seat", headers=bearer(detective)).json()


def order(client, detective, text):
    return client.post("/api/v1/orders", {"text": text}, "application/json", headers=bearer(detective))


def test_the_view_says_what_the_seat_is_asked(client, party):
    ann, ben = look(client, party.ann), look(client, party.ben)
    assert (ann["seat"], ann["turn"], ann["step"], ann["dice"]) == ("scarlet", "scarlet", "move", [5])
    assert {"library", "hall"} < set(ann["destinations"])
    assert ann["deadline"] == "2027-01-05T09:00:00Z"
    assert (ben["step"], ben["dice"], ben["destinations"], ben["deadline"], ben["envelope"]) == (
        None,
        None,
        [],
        None,
        None,
    )
    assert [seat["name"] for seat in ben["seats"]] == ["Ann", "Ben", "Cat", "Dev"]


def test_orders_play_and_only_two_seats_see_the_card(client, party):
    played = order(client, party.ann, "hall, suggest plum with the pipe").json()
    assert played["tokens"]["scarlet"] == "hall"
    assert "Hall" in played["answer"]["understood"][0]
    assert look(client, party.ben)["owed"] == [{"to": "scarlet", "cards": ["pipe", "hall"]}]
    assert order(client, party.ben, "show pipe").status_code == 200
    seen = [[e["card"] for e in look(client, d)["events"] if e["type"] == "shown"] for d in party.detectives]
    assert seen == [["pipe"], ["pipe"], [], []]


def test_orders_out_of_turn_are_a_private_plan(client, party):
    assert "the Lounge" in order(client, party.ben, "lounge, suggest plum with the rope").json()["plan"]
    assert look(client, party.ann)["plan"] is None


def test_a_question_is_a_422_that_yes_answers(client, party):
    asked = order(client, party.ann, "accuse plum with the knife in the library")
    assert asked.status_code == 422
    assert look(client, party.ann)["question"] == asked.json()["error"]
    assert order(client, party.ann, "yes").json()["winner"] == "scarlet"


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"null", b'{"text": 5}', b"\xff\xfe\x00", b"[" * 100_000])
def test_a_malformed_body_gets_the_usual_error(client, party, body):
    response = client.generic("POST", "/api/v1/orders", body, "application/json", headers=bearer(party.ann))
    assert (response.status_code, response.json()["error"]["code"]) == (422, "malformed")


def test_an_oversized_body_gets_the_usual_error(client, party, settings):
    assert "16 KB" in order(client, party.ann, "x" * 20_000).json()["error"]["message"]
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 1000
    response = order(client, party.ann, "x" * 2000)
    assert (response.status_code, response.json()["error"]["code"]) == (413, "too_long")


def test_a_dead_or_unknown_key_is_a_401(client, party):
    Player.objects.filter(id=party.ann.id).update(left="replaced")
    for headers in (bearer(party.ann), {"Authorization": "Bearer \x00"}, {"Authorization": "Bearer "}, {}):
        response = client.get("/api/v1/seat", headers=headers)
        assert (response.status_code, response.json()["error"]["code"]) == (401, "unknown_key")


def test_openapi_describes_both_calls_and_every_key_of_the_view(client, party):
    described = client.get("/api/v1/openapi.json").json()
    assert set(described["paths"]) == {"/api/v1/seat", "/api/v1/orders"}
    assert set(described["components"]["schemas"]["Seat"]["properties"]) == set(look(client, party.ann))


@pytest.mark.parametrize("options", [(), ("movement=two_dice", "leftovers=face_up")])
def test_the_bot_in_the_docs_plays_a_game_to_its_end(db, client, monkeypatch, capsys, options):
    party = start_party(*options, people=1, bots=("easy", "easy"))
    calls = iter(range(400))

    def urlopen(request):
        assert next(calls, None) is not None, "the game never ends"
        method, headers = request.get_method(), request.headers
        response = client.generic(method, request.selector, request.data or b"", "text/plain", headers=headers)
        assert response.status_code == 200, (request.data, response.text)
        return io.BytesIO(response.content)

    monkeypatch.setattr("urllib.request.urlopen", urlopen)
    monkeypatch.setattr("time.sleep", lambda _: work())
    monkeypatch.setattr("sys.argv", ["bot.py", f"http://localhost:8000/play/{party.ann.player.link_key}/"])
    exec(re.search(r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/api.md").read_text(), re.S)[1], {})
    assert capsys.readouterr().out == f"Winner: {party.row.winner}\n"
    assert "scarlet" in [event.seat for event in party.events("suggested")]


def test_a_fault_of_the_server_is_answered_in_json_and_plays_nothing(client, party, monkeypatch):
    def full_disk(*_):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr("games.store.append", full_disk)
    response = order(client, party.ann, "hall, plum with the pipe")
    assert (response.status_code, response.json()["error"]["code"]) == (500, "server_error")
    assert not party.events("moved")
