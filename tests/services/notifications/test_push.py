"""Web Push, from the page's request to what a phone decrypts."""

import base64
import json
import threading
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from py_vapid import Vapid

from games import tasks
from games.messages.channels import PushText
from games.models import Mail
from games.models.channels import Push, Subscription
from games.services import sweep
from games.services.accounts import sign_in
from games.services.moderation import bans
from games.services.notifications import outside
from games.services.notifications.push import subscriptions
from games.services.privacy import erasure
from games.words import Words
from tests.helpers import pass_time, start_party, work
from tests.other_services import Phone, send_due

ANNS_TURN = "library, suggest plum with the revolver"  # Dev owes a card, and Ben has the turn


def switch(phone, do, who=None, client=None, **sent):
    seat = who.player.link_key if who else ""
    return (client or Client()).post(
        "/app/push/", {"do": do, "seat": seat, "endpoint": phone.endpoint, **phone.keys, **sent}
    )


def phone_of(who, service):
    phone = Phone(service)
    assert switch(phone, "on", who).json() == {"state": "seat"}
    return phone


def signed_in(who):
    client = Client()
    client.post(f"/sign-in/{sign_in.issue_link(who.address).link_key}/")
    return client


def test_a_turn_and_a_card_are_pushed_to_those_who_owe_them_and_name_no_card(party, service):
    ann, ben, cat, dev = (phone_of(who, service) for who in party.detectives)
    party.ann.reply(ANNS_TURN)
    for phone, who, asked in ((ben, party.ben, "turn"), (dev, party.dev, "card")):
        body, path = Words()(PushText((asked,))), f"/play/{who.player.link_key}/"
        assert phone.pushes == [{"title": "Sunday game", "body": body, "path": path}]
        assert not [card for card in who.view.edition.cards if card in body.lower()]
    assert ann.pushes == cat.pushes == [] and not Push.objects.exists()


def test_it_is_signed_with_the_key_that_browsers_get_and_lives_until_bedtime(party, service):
    phone = phone_of(party.ben, service)
    party.ann.reply(ANNS_TURN)
    headers = phone.posts[0].headers
    token, key = (part.partition("=")[2] for part in headers["Authorization"].split(","))
    assert Vapid.verify(headers["Authorization"]) and key == switch(phone, "key", party.ben).json()["key"]
    assert json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))["aud"] == "https://fcm.googleapis.com"
    assert int(headers["TTL"]) == 13 * 3600


@pytest.mark.parametrize(
    ("who", "meanwhile", "pushed"),
    [("ben", "", 1), ("ben", "dining, done", 0), ("ben", "away", 0), ("ann", "pause", 0)],
)
def test_at_night_it_waits_for_the_morning_and_goes_only_if_it_is_still_true(
    party, clock, service, who, meanwhile, pushed
):
    type(party.row).objects.update(host=party.ann.player.address)
    phone = phone_of(party.ben, service)
    clock.shift(timedelta(hours=12, minutes=55))
    party.ann.reply("library, done")
    clock.shift(timedelta(minutes=10))  # 22:05
    assert party.table.turn.seat == party.ben.suspect and phone.pushes == []
    if meanwhile:
        getattr(party, who).reply(meanwhile)
    clock.shift(timedelta(hours=9, minutes=54))
    assert phone.pushes == []
    clock.shift(timedelta(minutes=1))
    assert len(phone.pushes) == pushed and not Push.objects.exists()


def test_a_reminder_a_resumed_game_and_a_round_are_pushed(party, clock, service):
    type(party.row).objects.update(host=party.ann.player.address)
    phone = phone_of(party.ben, service)
    party.ann.reply(ANNS_TURN)
    assert len(phone.pushes) == 1
    pass_time(clock, hours=10)
    assert len(phone.pushes) == 2
    party.ann.reply("pause")
    assert len(phone.pushes) == 2
    party.ann.reply("resume")
    assert len(phone.pushes) == 3
    party.ann.reply("rounds on")
    assert phone.pushes[-1]["body"] == Words()(PushText(("round",)))


def test_a_sign_in_covers_every_game_once_until_signing_out_and_a_seats_link_only_its_own(party, service):
    by_link, everywhere, client = phone_of(party.ann, service), Phone(service), signed_in(party.ann)
    assert switch(everywhere, "on").status_code == 404
    assert switch(everywhere, "on", client=client).json() == {"state": "all"}
    other = start_party()
    assert [push["path"] for push in everywhere.pushes] == [f"/play/{other.ann.player.link_key}/"]
    assert by_link.pushes == []

    switch(everywhere, "on", other.ben), switch(by_link, "on", other.ben)
    switch(by_link, "on", client=signed_in(other.ben))
    other.ann.reply(ANNS_TURN)
    assert len(by_link.pushes) == 1
    client.post("/sign-out/")
    assert switch(everywhere, "", party.ann).json() == {"state": "off"}


def test_reminders_that_share_a_mail_are_each_pushed(party, clock, service):
    phones = phone_of(party.ann, service), phone_of(start_party().ann, service)
    pass_time(clock, hours=10)
    assert party.ann.row.kind == "reminders" and [len(phone.pushes) for phone in phones] == [1, 1]


def ban(who):
    bans.set_banned(User.objects.create_superuser("mod"), who.player.person, True, "Abuse.")


@pytest.mark.parametrize(
    ("ending", "left"),
    [
        (lambda who: who.reply("new link"), 0),
        (lambda who: (who.reply("resign"), who.reply("yes")), 1),  # as a replacement or a removal leaves
        (lambda who: erasure.erase(who.player.address), 0),
        (ban, 0),
    ],
)
def test_it_ends_with_the_link_the_seat_or_the_person(party, service, ending, left):
    phones = phone_of(party.ben, service), Phone(service)
    switch(phones[1], "on", client=signed_in(party.ben))
    party.ann.reply(ANNS_TURN)
    ending(party.ben)
    assert Subscription.objects.count() == Subscription.objects.filter(player=None).count() == left
    assert [phone.pushes for phone in phones] == [[], []] and not Push.objects.exists()


@pytest.mark.parametrize(("status", "posts", "kept"), [(410, 1, 0), (404, 1, 0), (503, 4, 1), (307, 4, 1), (0, 4, 1)])
def test_a_browser_that_is_gone_is_dropped_and_a_failure_is_tried_again(
    party, clock, service, caplog, status, posts, kept
):
    phone, service.status = phone_of(party.ben, service), status
    party.ann.reply(ANNS_TURN)
    for _ in range(45):
        send_due()
        clock.shift(timedelta(minutes=1))
    assert [post.url for post in service.posts] == [phone.endpoint] * posts  # and no redirect was followed
    assert Subscription.objects.count() == kept and phone.endpoint[-12:] not in caplog.text


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:B-c_d", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAA", True),
        ("https://web.push.apple.com/QGx", True),
        ("https://wns2-db5p.notify.windows.com/w/?token=BQ%2b", True),
        ("http://fcm.googleapis.com/x", False),
        ("https://fcm.googleapis.com:8443/x", False),
        ("https://fcm.googleapis.com.example.com/x", False),
        ("https://fcm.googleapis.com@example.com/x", False),
        ("https://example.com\\.push.apple.com/x", False),
        ("https://notpush.apple.com/x", False),
        ("https://fcm.googleapis.com/x\n", False),
        ("https://fcm.googleapis.com/" + "x" * 2000, False),
    ],
    ids=lambda value: str(value)[:40],
)
def test_only_the_browsers_own_services_are_endpoints(endpoint, allowed):
    assert outside.is_allowed(endpoint, subscriptions.SERVICES) == allowed


def test_what_no_browser_would_send_is_refused_and_never_posted_to(party, service):
    phone = Phone(service)
    for wrong in ({"endpoint": "https://example.com/x"}, {"p256dh": "B" * 87}, {"auth": "short"}):
        assert switch(phone, "on", party.ben, **wrong).status_code == 400
    assert not Subscription.objects.exists()
    for _ in range(subscriptions.MOST_BROWSERS + 1):
        phone_of(party.ben, service)
    assert Subscription.objects.update(endpoint="https://example.com/x") == subscriptions.MOST_BROWSERS
    party.ann.reply(ANNS_TURN)
    send_due()
    assert service.posts == []


def test_a_service_that_hangs_holds_up_no_worker_and_the_sweep_finds_a_lost_push(
    transactional_db, clock, service, monkeypatch
):
    party = start_party()
    phone, queued = phone_of(party.ben, service), []
    party.ann.reply(ANNS_TURN)
    monkeypatch.setattr("games.jobs.queue", lambda task, *ids: task == "send_push" and queued.append(ids))
    sweep.sweep()
    service.answering.clear()
    tasks.send_push(*queued[0])
    assert service.arrived.wait(30)
    party.dev.reply("show revolver")
    work()
    assert party.ann.row.kind == "shown" and not Mail.objects.filter(sent=None).exists()
    waiting = [thread for thread in threading.enumerate() if thread.name == "outside"]
    service.answering.set()
    assert len(waiting) == 1
    waiting[0].join(30)
    tasks.pushes.deliver(*queued[0])  # the same task again
    assert len(phone.pushes) == 1 and not Push.objects.exists()


def test_a_browser_in_which_someone_else_signs_in_gets_no_more_of_the_first_persons_links(party, service):
    phone, client = Phone(service), signed_in(party.ann)
    switch(phone, "on", client=client)
    for who, left in ((party.ann, 1), (party.ben, 0)):
        client.session.flush()  # as when it has run out
        client.post(f"/sign-in/{sign_in.issue_link(who.address).link_key}/")
        assert Subscription.objects.count() == left
