"""What is deleted in time, and what on request."""

import re
from datetime import timedelta

import pytest
from django.apps import apps

from games.models import Address, Game, Inbound, Person
from games.services.dispatch import from_seat, reports
from games.services.gameplay.handlers import Origin
from games.services.privacy import retention
from tests.helpers import Inbox, pass_time, work
from tests.lobby.friends import SOLVE, ann, ben, cat, dev, open_game, request, seats, zoe

pytestmark = pytest.mark.usefixtures("db", "clock")


def traces(pattern):
    """The tables in which it is found."""
    return {
        model.__name__
        for model in apps.get_models()
        for row in model.objects.values_list()
        if re.search(pattern, repr([bytes(v) if isinstance(v, memoryview) else v for v in row]), re.IGNORECASE)
    }


def test_raw_mail_goes_thirty_days_after_its_game_ends(party, clock):
    party.ann.reply("pause")
    clock.shift(timedelta(days=40))
    party.ann.reply("resume")
    party.ann.reply(SOLVE)
    for days, kept in ((29, 3), (2, 0)):
        clock.shift(timedelta(days=days))
        retention.tidy()
        assert sum(bool(raw) for raw in Inbound.objects.values_list("raw", flat=True)) == kept


def test_people_who_never_played_are_forgotten_but_a_complaint_is_not(party, clock):
    party.ann.reply("pause")
    zoe.send(request(zoe, friends=(Inbox("Yan"), Inbox("Xia"))))
    Inbox("Max").send(Inbox("Max").compose("Buy now"))
    reports.complained(Address.objects.get(email="xia@example.com"))
    pass_time(clock, days=31)
    retention.tidy()
    assert not traces(r"\b(zoe|yan|max)@") and traces("xia@") == {"Address"} and Person.objects.count() == 5


def test_erasure_asks_first_and_leaves_no_name_or_address_anywhere(party, client):
    link_key = party.ben.player.link_key
    party.ben.reply("say Ben was here")
    party.cat.reply("say Is that Ben, of ben@example.com?")
    party.ann.reply("hall, suggest green with the rope")
    hosted, joined = open_game(ben, friends=(zoe,)), open_game(Inbox("Yan"), friends=(ben, Inbox("Xia")))
    ben.reply("join")
    assert "Reply CONFIRM to be erased" in ben.reply("erase me", to=ben.mails[0]) and traces(r"\bben\b")
    assert ben.reply("confirm") is None
    assert not traces(r"\bben\b")
    assert seats(party.row)["mustard"] == "normal" and party.table.turn.seat != "mustard"
    assert client.get(f"/play/{link_key}/").status_code == 404
    assert Game.objects.get(id=hosted.id).lobby.closed and joined.guests.count() == 2
    assert "Someone" in party.cat.reply("history")


def test_a_finished_game_stays_for_the_others(party, client):
    party.ann.reply(SOLVE)
    party.ann.reply("erase me")
    party.ann.reply("confirm")
    assert not traces(r"\bann\b") and "Someone held" in party.ben.reply("status")
    assert "rematch is open" in party.ben.reply("rematch")


def test_an_address_that_a_seat_was_moved_from_goes_too(party):
    moved = Inbox("Ben", "ben@new.example")
    party.ben.reply(f"change my address to {moved.address}")
    for typed in ("confirm", "erase me", "confirm"):
        moved.reply(typed)
    assert not traces(r"\bben\b")


def test_a_seats_link_alone_erases_nobody(party):
    for typed in ("erase me", "confirm"):
        from_seat(party.ben.player, typed, Origin("api"))
    work()
    assert party.ben.player.name == "Ben" and "shall I erase you" in party.ben.last["Subject"]
    party.ben.reply("confirm")
    assert not traces(r"\bben\b")


def test_erasure_on_a_bare_from_line_only_asks():
    open_game()
    assert "shall I erase you" in (ben.send(ben.compose("erase me")) and ben.last["Subject"])
    ben.send(ben.compose("confirm"))
    assert traces("ben@")
    ben.reply("confirm", to=ben.mails[1])
    assert not traces(r"\bben\b")


def test_erasing_the_last_guest_awaited_deals_and_erasing_a_host_calls_it_off():
    game = open_game()
    cat.reply("join")
    ben.reply("erase me")
    ben.reply("yes")
    assert list(seats(game).values()) == ["Ann", "Cat"]
    open_game(dev, friends=(ann, cat))
    cat.reply("join")
    dev.reply("erase me")
    dev.reply("yes")
    assert "called the game off" in cat.reads and not traces(r"\bdev\b") and "called off" in ann.reply("join")
