"""Only PostgreSQL locks rows, so only there can one person's games get in each other's way."""

from functools import partial
from time import sleep

import pytest
from django.db import connection
from django.utils import timezone

from games.inbound.handle import handle_in_order
from games.inbound.receive import receive
from games.models import Clock, Heartbeat, Mail, Player
from games.services.clocks import heartbeat
from games.services.gameplay import timeouts
from tests.friends import ben, cat
from tests.helpers import person, start_party, work
from tests.production.races import at_once
from tests.services.person.tables import game, mail_of

pytestmark = pytest.mark.row_locks


def in_a_thread(job, *arguments):
    try:
        job(*arguments)
    finally:
        connection.close()


def test_two_people_who_share_two_games_book_a_holiday_at_once(transactional_db):
    mails = []
    for inbox, party in zip((ben, cat), (game("One"), game("Two")), strict=True):
        reply = inbox.draft("away for a week in all my games", mail_of(party, inbox))
        mails.append(receive(reply.as_bytes(), inbox.address, reply["To"]))
    at_once(*(partial(in_a_thread, handle_in_order, mail.id) for mail in mails))
    for game_id in {mail.game_id for mail in mails}:  # the tasks that they queued
        timeouts.wake(game_id)
    work()
    assert sorted(Player.objects.filter(absence="away").values_list("name", flat=True)) == ["Ben", "Ben", "Cat", "Cat"]


def test_games_that_are_woken_at_once_send_one_reminder(transactional_db, clock):
    parties = [game(title) for title in "ABC"]
    clock.move_to(Clock.objects.first().remind_at, tick=False)
    Heartbeat.objects.update_or_create(name=heartbeat.SWEEP, defaults={"at": timezone.now()})
    at_once(*(partial(in_a_thread, timeouts.wake, party.id) for party in parties))
    assert not Clock.objects.filter(reminded=False).exists()
    assert list(Mail.objects.exclude(kind="opening").values_list("kind", flat=True)) == ["reminders"]


def test_partners_who_joined_in_another_order_are_reminded_of_two_games_at_once(transactional_db, clock, monkeypatch):
    pair = [person("Ann", "scarlet"), person("Zoe", "scarlet")]
    parties = [start_party(entrants=[*partners, person("Ben")]) for partners in (pair, pair[::-1])]
    clock.move_to(Clock.objects.order_by("remind_at").last().remind_at, tick=False)
    Heartbeat.objects.update_or_create(name=heartbeat.SWEEP, defaults={"at": timezone.now()})
    gather = timeouts.gathers_reminder
    monkeypatch.setattr(timeouts, "gathers_reminder", lambda *given: (gather(*given), sleep(0.3))[0])
    at_once(*(partial(in_a_thread, timeouts.wake, party.id) for party in parties))
    assert not Clock.objects.filter(reminded=False).exists() and Mail.objects.filter(kind="reminders").count() == 2
