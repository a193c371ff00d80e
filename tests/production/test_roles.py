"""The commands of docker/compose.yaml, in production mode, on real PostgreSQL and Redis."""

import re
import shutil
import smtplib
import ssl
import subprocess
import time

import pytest

from tests.helpers import FOUR_SEATS, SEED
from tests.production.races import race_each_turn
from tests.servers import LOOPBACK, PRODUCTION, Postgres, Redis, Relay, Site, free_port, or_skip, text_of, wait_for
from tests.servers.processes import answers

METRICS_KEY = "a key for the metrics alone"
FROM_INSIDE = {"Host": "web:8000", "X-Forwarded-Proto": ""}


@pytest.fixture(scope="module")
def cluster():
    with or_skip(Postgres) as postgres, or_skip(Redis) as redis, Relay() as relay:
        stores = {"DATABASE_URL": postgres.database(), "REDIS_URL": redis.url}
        with Site(relay, **PRODUCTION, **stores, CLUE_METRICS_KEY=METRICS_KEY, CLUE_LOG_LEVEL="info") as site:
            site.postgres, site.redis, site.roles = postgres, redis, site.start_roles()
            yield site


def health(site):
    return site.request("/healthz", headers=FROM_INSIDE)


def metrics(site):
    status, body = site.request("/metrics", METRICS_KEY, headers=FROM_INSIDE)
    assert status == 200
    return {name: float(value) for name, value in re.findall(r"^(clue_\S+) (\S+)$", body.decode(), re.M)}


def test_a_whole_turn_is_played_and_measured(cluster):
    game, (ann, ben, cat, _) = cluster.new_game(setup=FOUR_SEATS)
    assert "https://game.example/play/" in text_of(ann.inbox[0])
    ann.reply("hall, suggest white with the knife")
    wait_for("Ben's turn and the card that he owes", lambda: len(ben.inbox) == 2)
    ben.reply("show hall")
    assert [(e["seat"], e["card"]) for e in cluster.record(game)["events"] if e["type"] == "shown"] == [
        ("mustard", "hall")
    ]
    assert cluster.request(f"/play/{cat.link_key}/")[0] == 200
    assert cluster.request("/static/games/board.css")[0] == 200
    wait_for("an empty outbox", lambda: metrics(cluster)["clue_outbox_mails"] == 0)
    assert metrics(cluster)['clue_reply_to_mail_seconds{quantile="0.5"}'] > 0
    assert cluster.request("/metrics")[0] == cluster.request("/metrics", ann.link_key)[0] == 404


def test_orders_at_the_same_moment_play_a_turn_once(cluster):
    race_each_turn(cluster)


def test_orders_at_the_same_moment_play_a_turn_once_on_sqlite(site):
    race_each_turn(site)


def test_replies_can_come_over_starttls(cluster):
    if not shutil.which("openssl"):
        pytest.skip("OpenSSL is not installed")
    make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=game.example -out pem -keyout key"
    name = ["-addext", f"subjectAltName=IP:{LOOPBACK}"]
    subprocess.run(["openssl", *make.split(), *name], cwd=cluster.folder, check=True, capture_output=True)
    port = free_port()
    listener = cluster.spawn("smtp", "--port", port, "--certificate", "pem", "--key", "key")
    listener.wait_until("SMTP answered", lambda: answers(port))
    with smtplib.SMTP(LOOPBACK, port, local_hostname="client.example", timeout=60) as client:
        client.starttls(context=ssl.create_default_context(cafile=cluster.folder / "pem"))
        client.sendmail("zed@example.com", ["clue@game.example"], b"From: zed@example.com\r\n\r\nhelp\r\n")
    assert cluster.sql("SELECT count(*) FROM games_inbound WHERE sender = 'zed@example.com'") == [(1,)]
    assert listener.stop() == 0


def test_a_frozen_broker_loses_no_move_and_everything_recovers(cluster):
    _, (ann, ben, cat, _) = cluster.new_game(setup=FOUR_SEATS)
    cluster.redis.freeze()
    assert ann.order("hall, done")[0] == 200
    ben.post(ben.draft("note sent while the broker was frozen"))
    assert health(cluster) == (503, b'{"database": true, "broker": false, "sweep": true}')
    assert metrics(cluster)["clue_inbound_backlog"] == 1
    assert metrics(cluster)["clue_outbox_age_seconds"] > 0
    cluster.redis.restart()
    wait_for("Ben's turn and his note", lambda: metrics(cluster)["clue_outbox_mails"] == 0 and len(ben.inbox) > 1)
    assert cat.reply("status")


def test_everything_recovers_after_the_database_restarts(cluster):
    _, (ann, ben, *_) = cluster.new_game(setup=FOUR_SEATS)
    reply, link_key = ann.draft("hall, done"), ann.link_key
    cluster.postgres.stop()
    assert health(cluster)[0] == 503
    assert cluster.request(f"/play/{link_key}/?show=rope")[0] == 500
    with pytest.raises(OSError, match="451"):
        ann.post(reply)
    wait_for("a sweep to fail", lambda: "games.tasks.sweep" in cluster.roles["worker"].output)
    cluster.postgres.start()
    ann.post(reply)
    wait_for("Ben's turn mail", lambda: len(ben.inbox) == 2)
    assert "Traceback" in cluster.roles["web"].output
    assert "/play/[secret]/" in cluster.roles["web"].output
    keys = [key for query in ("link_key FROM games_player", "reply_key FROM games_mail")
            for (key,) in cluster.sql(f"SELECT {query}")]  # fmt: skip
    assert not [secret for secret in (*keys, SEED, "show=rope") if secret in cluster.log]


def test_sweeps_do_not_pile_up_and_every_role_stops_cleanly(cluster):
    assert cluster.roles.pop("worker").stop() == 0
    waiting = wait_for("a sweep that nobody takes", lambda: cluster.redis.waiting("clock"))
    time.sleep(3.5)  # three more beats
    assert cluster.redis.waiting("clock") <= waiting + 1  # the worker may have handed one back as a beat came
    assert {name: role.stop() for name, role in cluster.roles.items()} == dict.fromkeys(cluster.roles, 0)
