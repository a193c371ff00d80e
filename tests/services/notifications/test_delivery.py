from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError
from django.utils import timezone

from games import tasks
from games.inbound.handle import handle_in_order
from games.inbound.receive import receive
from games.models import Address, Clock, Event, Game, Heartbeat, Hold, Mail
from games.services import sweep
from games.services.clocks import heartbeat
from games.services.dispatch import reports
from games.services.gameplay import holds, timeouts
from games.services.gameplay.transaction import locked_game
from games.services.notifications.mail import delivery
from tests.helpers import pass_time, start_party, work

NO_SUCH_USER, MAILBOX_BUSY = (550, b"5.1.1 no such user"), (450, b"4.2.1 mailbox busy")


def handled_but_unsent(detective, typed):
    reply = detective.draft(typed)
    handle_in_order(receive(reply.as_bytes(), detective.address, reply["To"]).id)
    return list(Mail.objects.filter(state="queued").order_by("id"))


def test_two_tasks_for_one_mail_send_it_once(party):
    (mail,) = handled_but_unsent(party.ann, "status")
    delivery.deliver(mail.id, 0)
    delivery.deliver(mail.id, 0)
    assert len(party.ann.mails) == 2


def test_each_players_mail_goes_out_in_order(party):
    handled_but_unsent(party.ann, "status")
    first, second = handled_but_unsent(party.ann, "help")
    delivery.deliver(second.id, 0)
    assert len(party.ann.mails) == 1
    work()
    assert [mail["Message-ID"] for mail in party.ann.mails[1:]] == [first.message_id, second.message_id]


def test_a_failed_send_is_retried_with_back_off_and_one_message_id_for_four_days(db, clock, mail_server):
    party = start_party("pace=none")  # so that nothing else is mailed meanwhile
    mail_server.down = True
    (mail,) = handled_but_unsent(party.ben, "status")
    work()
    pass_time(clock, days=3, hours=23)
    mail.refresh_from_db()
    assert mail.state == "queued" and 90 < mail.attempts < 120
    pass_time(clock, hours=3)
    mail.refresh_from_db()
    assert mail.state == "failed"
    assert sum(offered["Message-ID"] == mail.message_id for offered in mail_server.offered) == mail.attempts
    assert not Address.objects.exclude(standing="good", failing_since=None).exists()


@pytest.mark.parametrize("refusal", [NO_SUCH_USER, MAILBOX_BUSY])
def test_a_dead_address_holds_up_neither_other_mail_nor_the_game(db, clock, mail_server, refusal):
    mail_server.refuses = {"ben@example.com": refusal}
    party = start_party()
    assert party.cat.mails and party.dev.mails
    party.ann.reply("library, done", party.ann.mails[0])
    pass_time(clock, hours=23)
    assert party.table.turn.seat == "mustard"
    pass_time(clock, hours=2)
    assert party.table.turn.seat == "white" and party.ben.player.absence == "undeliverable"


def test_a_permanent_bounce_tells_the_host_once(db, clock, mail_server):
    mail_server.refuses = {"ben@example.com": NO_SUCH_USER}
    party = start_party()
    assert "ben@example.com came back" in party.ann.reads
    party.ann.reply("library, done", party.ann.mails[0])
    assert Mail.objects.filter(kind="to_host").count() == 1
    assert Clock.objects.get().since == timezone.now()


def test_an_address_that_recovers_within_a_day_keeps_its_seat(db, clock, mail_server):
    mail_server.refuses = {"ann@example.com": MAILBOX_BUSY}
    party = start_party()
    pass_time(clock, hours=20)
    mail_server.refuses = {}
    pass_time(clock, hours=6)
    assert party.ann.player.present and party.ann.view.step == "move"


def test_a_complaint_ends_the_mail_of_every_game(party):
    other = start_party()
    reports.complained(party.ben.player.address)
    mails = len(party.ben.mails)
    for game in (party, other):
        opening = next(m for m in game.ann.mails if Mail.objects.get(message_id=m["Message-ID"]).game_id == game.id)
        game.ann.reply("library, plum with the knife, accuse if nobody disproves", opening)
        assert game.row.winner == "scarlet"
    assert len(party.ben.mails) == mails


def test_the_sweep_queues_what_is_due_once_and_again_if_it_is_lost(party, clock, monkeypatch):
    queued = []
    (mail,) = handled_but_unsent(party.ann, "status")
    monkeypatch.setattr("games.jobs.queue", lambda task, *ids: task != "tidy" and queued.append((task, *ids)))
    sweep.sweep()
    sweep.sweep()
    assert queued == [("send_mail", mail.id, 0)]
    clock.shift(timedelta(minutes=1))
    sweep.sweep()
    assert queued == [("send_mail", mail.id, 0)] * 2


def test_a_game_that_raises_does_not_stop_the_sweep_for_the_others(party, clock, monkeypatch):
    clock.shift(timedelta(minutes=1))
    other = start_party()
    Event.objects.filter(game=party.id, n=1).update(data="not an event")
    monkeypatch.setattr("games.jobs.queue", lambda task, *ids: getattr(tasks, task)(*ids))
    clock.shift(timedelta(days=2))
    Heartbeat.objects.update_or_create(name=heartbeat.SWEEP, defaults={"at": timezone.now()})
    assert party.row.wake_at <= other.row.wake_at < timezone.now()
    sweep.sweep()
    assert party.row.trouble == "DecodeError"
    assert other.table.turn.seat == "mustard" and not other.row.trouble


def test_the_mails_of_a_turn_go_together_and_one_that_is_refused_holds_up_no_other(db, clock, mail_server):
    party = start_party()
    mail_server.refuses, mail_server.offered = {"ann@example.com": MAILBOX_BUSY}, []
    first, *others = handled_but_unsent(party.ann, "library, white with the rope, done")
    delivery.deliver(first.id, 0, *(mail.id for mail in others))
    assert [mail["To"] for mail in mail_server.offered] == ["ben@example.com", "ann@example.com", "cat@example.com"]
    assert [mail.address.email for mail in Mail.objects.filter(state="queued")] == ["ann@example.com"]
    assert [clock.since for clock in Clock.objects.all()] == [timezone.now()] * 2


def test_a_pause_that_ends_while_the_mail_is_on_its_way_leaves_a_deadline(party, monkeypatch):
    mails = handled_but_unsent(party.ann, "library, done")
    with locked_game(party.id) as locked:
        holds.hold(locked, Hold.Reason.HOST)

    def resume(*_):
        with locked_game(party.id) as locked:
            holds.lift(locked, Hold.Reason.HOST)

    monkeypatch.setattr(delivery.Courier, "hand_over", resume)
    delivery.deliver(mails[0].id, 0)
    monkeypatch.undo()
    work()
    assert Clock.objects.get().due_at and party.row.wake_at


def test_a_slow_mail_server_gets_no_more_mail_than_the_lease_has_time_for(party, clock, monkeypatch):
    first, second = handled_but_unsent(party.ann, "library, done")
    monkeypatch.setattr(delivery.Courier, "hand_over", lambda *_: clock.shift(timedelta(seconds=30)))
    delivery.deliver(first.id, 0, second.id)
    assert list(Mail.objects.filter(state="queued")) == [second]


def test_a_lost_connection_to_the_database_is_not_blamed_on_the_game(party, monkeypatch):
    monkeypatch.setattr(timeouts, "wake", Mock(side_effect=OperationalError))
    with pytest.raises(OperationalError):
        sweep.wake_game(party.id)
    assert not party.row.trouble


def test_a_game_that_raises_is_put_off_and_noted(party, monkeypatch):
    monkeypatch.setattr(timeouts, "wake", lambda game_id: 1 / 0)
    sweep.wake_game(party.id)
    row = Game.objects.get()
    assert row.trouble == "ZeroDivisionError" and row.wake_at > timezone.now()
    monkeypatch.undo()
    sweep.wake_game(party.id)
    assert not party.row.trouble
