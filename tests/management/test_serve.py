"""`serve` as a real process."""

import random
import re
import select
import signal
import smtplib
import socket
import threading
import time

import pytest
from django.core.management import CommandError

from games.management.serving.supervisor import Supervisor
from games.management.serving.web_server import make_server
from tests.helpers import FOUR_SEATS
from tests.servers import LOOPBACK, free_port, text_of, wait_for


def test_replies_are_played_while_the_mail_server_hangs_and_its_mail_follows(site, relay):
    _, (ann, ben, *_) = site.new_game(setup=FOUR_SEATS)
    relay.hangs, offered = True, relay.offered
    ann.post(ann.draft("status"))
    wait_for("the mail server to hold a mail", lambda: relay.offered > offered)
    ann.post(ann.draft("go to the hall, done"))
    wait_for("the move", lambda: ann.view()["tokens"]["scarlet"] == "hall")
    assert site.sql("SELECT count(*) FROM games_mail WHERE error <> ''") == [(0,)]  # it has not even timed out
    assert site.healthy()
    relay.hangs = False
    wait_for("Ben's turn mail", lambda: len(ben.inbox) == 2)
    assert site.stop(signal.SIGTERM) == 0
    assert "Traceback" not in site.log


def test_with_no_settings_it_has_a_post_office_on_the_real_port_until_ctrl_c(make_site):
    site = make_site(EMAIL_URL="", CLUE_URL="").start()
    site.new_game(people=3)
    (raw,), *_ = wait_for("a letter", lambda: site.sql("SELECT raw FROM games_letter"))
    assert f"http://localhost:{site.port}/play/" in raw.decode().replace("=\r\n", "").replace("=\n", "")
    assert f"running at http://localhost:{site.port}/" in site.log
    doorway = re.search(r"/admin/doorway/\S+", site.log)[0]
    assert site.request(doorway, headers={"X-Forwarded-For": "203.0.113.9"})[0] == 404
    assert site.request(doorway)[0] == 200
    assert site.stop(signal.SIGINT) == 0
    assert "Traceback" not in site.log


def test_killing_it_at_any_moment_loses_no_accepted_mail_and_no_move(site):
    game, players = site.new_game(setup=FOUR_SEATS)
    chance, accepted, moves = random.Random(1), [], {}
    for player, room in zip(players, ("hall", "dining", "ballroom"), strict=False):
        wait_for("the turn", lambda player=player: player.view()["step"] == "move")
        room = room if room in (reach := player.view()["destinations"]) else sorted(reach)[0]
        player.post(player.draft(f"go {room}, done"))
        moves[player.view()["seat"]] = room
        killer = threading.Timer(chance.uniform(0, 0.15), site.kill)
        killer.start()
        with pytest.raises((OSError, smtplib.SMTPException)):
            while True:
                note = f"note number {len(accepted)} of {time.monotonic_ns()}"
                players[3].post(players[3].draft(note, players[3].inbox[0]))
                accepted.append(note.removeprefix("note "))
        killer.join()
        site.start()
        busy = (
            "SELECT id FROM games_inbound WHERE due_at IS NOT NULL UNION SELECT id FROM games_mail WHERE sent IS NULL"
        )
        wait_for("what was in flight", lambda busy=busy: not site.sql(f"{busy} AND state = 'queued'"))
    moved = [(event["token"], event["to"]) for event in site.record(game)["events"] if event["type"] == "moved"]
    assert moved == list(moves.items())
    notes = [text for (text,) in site.sql("SELECT text FROM games_message WHERE channel = 'note'")]
    assert set(accepted) <= set(notes)
    assert len(notes) == len(set(notes))
    assert all(len(player.inbox) > 1 and text_of(player.inbox[-1]) for player in players)


@pytest.mark.parametrize(("busy", "free"), [("--port", "--smtp-port"), ("--smtp-port", "--port")])
def test_a_busy_port_is_named(clue, busy, free):
    with socket.create_server((LOOPBACK, 0)) as other:
        port = other.getsockname()[1]
        said = clue.refuses("serve", busy, port, free, free_port())
    assert said.startswith(
        f"Port {port} is already in use. Stop the program that has it, or choose another with {busy}"
    )


def test_a_public_address_needs_real_mail(clue, settings):
    settings.CLUE_URL = "https://game.example"
    assert "Set EMAIL_URL or CLUE_ESP" in clue.refuses("serve")


@pytest.mark.parametrize("role", ["web", "worker", "beat", "smtp"])
def test_a_role_needs_a_broker(clue, role):
    assert "Set REDIS_URL" in clue.refuses(role)


@pytest.mark.parametrize("part", [lambda: None, lambda: 1 / 0])
def test_one_part_ending_ends_the_rest(monkeypatch, part):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    supervisor = Supervisor()
    supervisor.start("clock", part)
    with pytest.raises(CommandError, match="The clock stopped"):
        supervisor.wait()


@pytest.mark.parametrize(("size", "answer"), [(900_000_000, b"HTTP/1.1 413"), (900, b"HTTP/1.1 100")])
def test_a_body_that_is_too_large_is_refused_before_it_is_sent(size, answer):
    listener = socket.create_server((LOOPBACK, 0))
    server = make_server(listener)
    with socket.create_connection(listener.getsockname(), timeout=20) as client:
        client.sendall(
            b"POST / HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n" % size
        )
        while not select.select([client], [], [], 0)[0]:
            server.asyncore.loop(timeout=0.02, map=server._map, count=1)
        assert client.recv(100).startswith(answer)
    server.task_dispatcher.shutdown()
    server.asyncore.close_all(server._map)
