"""A wrong or stopped clock costs nobody anything."""

from datetime import timedelta

import pytest
from django.utils import timezone

from clue_site import beat
from clue_site.celery import make_app
from games.messages.restores import GameRestored
from games.models import Clock, Club, Event, Game, Heartbeat, Mail
from games.models.channels import Feed, Push, Webhook
from games.models.lobby import Lobby
from games.services import restores, site_addresses, sweep
from games.services.clocks import heartbeat
from tests.helpers import Inbox, pass_time, start_party, work

YEAR, HOUR, THREE_WEEKS = timedelta(days=365), timedelta(hours=1), timedelta(weeks=3)


def jump(clock, by):
    clock.shift(by)
    sweep.sweep()
    for game_id in Game.objects.values_list("id", flat=True):  # as a worker would, for those that the sweep queued
        sweep.wake_game(game_id)
    work()


def deadline(party):
    return Clock.objects.get(game=party.id, binding=True).due_at


def stand_in_played():
    return Event.objects.filter(cause="stand_in").exists()


@pytest.fixture
def lobby(db, clock):
    host = Inbox("Hal")
    mail = host.compose("new game")
    mail["Cc"] = "ida@example.com, joe@example.com"
    host.send(mail)
    host.reply("yes")
    return Lobby.objects.get(confirmed=True)


def test_three_weeks_switched_off_end_nothing_and_time_nobody_out(party, lobby, clock):
    asleep, paused = start_party(), start_party()
    for detective in asleep.detectives:
        detective.reply("away", to=detective.mails[1])
    Game.objects.filter(id=paused.id).update(host=paused.ann.player.address)
    paused.ann.reply("pause", to=paused.ann.mails[2])
    pass_time(clock, hours=2)
    left, lobby_left = deadline(party) - timezone.now(), Lobby.objects.get(pk=lobby.pk).expires - timezone.now()
    assert asleep.row.asleep_since and not deadline(paused)
    played, mails = Event.objects.count(), Mail.objects.count()

    jump(clock, THREE_WEEKS)
    pass_time(clock, minutes=5)

    assert (Event.objects.count(), Mail.objects.count()) == (played, mails)
    assert deadline(party) - timezone.now() == left - timedelta(minutes=5)
    assert Lobby.objects.get(pk=lobby.pk).expires - timezone.now() == lobby_left - timedelta(minutes=5)
    assert timezone.now() - asleep.row.asleep_since < 3 * HOUR
    pass_time(clock, days=8)  # the pause is now 29 days old by the calendar
    assert not deadline(paused)


@pytest.mark.parametrize("wrong_by", [YEAR, -YEAR, 5 * HOUR, -5 * HOUR, HOUR, -HOUR], ids=str)
def test_a_clock_that_is_wrong_for_four_seconds(party, lobby, clock, wrong_by):
    party.cat.reply("away until 20 January")
    pass_time(clock, hours=1)
    due, expires = deadline(party), lobby.expires

    jump(clock, wrong_by)
    meanwhile = start_party()
    jump(clock, timedelta(seconds=4) - wrong_by)
    pass_time(clock, minutes=5)

    assert due <= deadline(party) <= due + 2 * HOUR
    assert expires <= Lobby.objects.get(pk=lobby.pk).expires <= expires + 2 * HOUR
    assert not party.cat.player.present and not stand_in_played()
    for game in (meanwhile, start_party()):
        assert 23 * HOUR <= deadline(game) - timezone.now() <= 26 * HOUR
    pass_time(clock, hours=27)
    assert Event.objects.filter(game=party.id, cause="stand_in").exists()


def test_posts_and_a_clubs_next_game_do_not_wait_out_a_clock_that_was_set_back(party, clock):
    sweep.sweep()
    soon, player = timezone.now() + HOUR, party.ann.player
    Club.objects.create(name="Sunday club", edition=party.row.edition, next_at=soon)
    Push.objects.create(subscription_id=1, player=player, due_at=soon)
    Webhook.objects.create(owner=player.address).feeds.create(game=party.row, due_at=soon)

    clock.shift(-YEAR)
    sweep.sweep()

    waits = [Club.objects.get().next_at, Push.objects.get().due_at, Feed.objects.get().due_at]
    assert max(waits) <= timezone.now() + HOUR


def test_health_fails_until_a_sweep_has_seen_a_clock_that_was_set_back(db, clock, client, settings):
    sweep.sweep()
    clock.shift(-HOUR)
    assert not client.get("/healthz").json()["sweep"]
    sweep.sweep()
    assert client.get("/healthz").json()["sweep"] and heartbeat.last(heartbeat.TIDY) <= timezone.now()


def test_beat_goes_on_when_the_clock_is_set_back(clock, monkeypatch):
    sent, seconds = [], iter(range(10))
    monkeypatch.setattr(beat.jobs, "send", lambda task, **_: sent.append(task))
    monkeypatch.setattr(beat, "monotonic", lambda: next(seconds))
    scheduler = beat.Scheduler(make_app())
    for _ in range(3):
        assert scheduler.tick() == 1
        clock.shift(-HOUR)
    assert sent == ["sweep"] * 3


def test_after_a_restore_everyone_who_takes_mail_is_told_and_the_clock_is_full(party, clock):
    party.cat.reply("away")
    party.dev.reply("unsubscribe")
    pass_time(clock, hours=4)
    saved = timezone.now()
    clock.shift(timedelta(days=2))
    assert restores.tell_players(saved) == 1
    work()
    told = [detective.was_told(GameRestored) for detective in party.detectives]
    assert told == [GameRestored(saved)] * 3 + [None]
    assert deadline(party) == timezone.now() + 24 * HOUR and Heartbeat.objects.get().at == timezone.now()


def test_replies_to_a_former_address_are_played_while_games_need_it(party, settings):
    settings.CLUE_POST_OFFICE, settings.CLUE_FORMER_ADDRESSES = False, []
    assert site_addresses.take_stock() == []
    old, settings.CLUE_ADDRESS = settings.CLUE_ADDRESS, "new@elsewhere.example"
    assert site_addresses.take_stock() == [old]
    assert site_addresses.takes_mail_for(party.ann.draft("")["To"]) and not site_addresses.takes_mail_for(old)
    party.ann.reply("hall, plum with the pipe")
    assert party.events("suggested")
    Game.objects.update(ended=timezone.now() - YEAR)
    assert site_addresses.take_stock() == []
