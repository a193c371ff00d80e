"""Queueing tasks, on a real Redis."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import jobs
from games.models import Heartbeat
from games.services.clocks import heartbeat


@pytest.fixture
def broker(settings, redis_server, monkeypatch):
    settings.REDIS_URL = settings.CELERY_BROKER_URL = redis_server.url
    settings.CLUE_HAS_BROKER, settings.CELERY_BROKER_TRANSPORT = True, None
    monkeypatch.setattr(jobs, "_resting_until", 0.0)
    jobs._publisher.cache_clear()
    yield redis_server
    jobs._publisher.cache_clear()


def test_mail_replies_and_bots_have_queues_of_their_own(broker, settings):
    for task in ("send_mail", "handle_mail", "play_on", "tidy"):
        jobs.send(task, (1,))
    assert [broker.waiting(queue) for queue in ("mail", "turns", "background")] == [1, 1, 2]
    assert settings.CLUE_QUEUES[-1] == "background"


@pytest.mark.parametrize("mishap", ["freeze", "stop"])
def test_a_broker_that_fails_is_tried_once_and_the_rest_is_left_to_the_sweep(broker, caplog, mishap):
    jobs.send("send_mail", (1, 0))
    assert jobs.sweep_time() > timezone.now()
    getattr(broker, mishap)()
    for mail in range(6):
        jobs.send("send_mail", (mail, 0))
    assert len([record for record in caplog.records if record.name == "games.jobs"]) == 1
    assert jobs.sweep_time() <= timezone.now()


def test_the_site_is_unhealthy_once_the_sweep_falls_silent(broker, db, client):
    Heartbeat.objects.create(name=heartbeat.SWEEP, at=timezone.now())
    assert client.get("/healthz").status_code == 200
    Heartbeat.objects.update(at=timezone.now() - timedelta(minutes=2))
    response = client.get("/healthz")
    assert (response.status_code, response.json()) == (503, {"database": True, "broker": True, "sweep": False})


def test_without_a_key_there_are_no_metrics(db, client):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
