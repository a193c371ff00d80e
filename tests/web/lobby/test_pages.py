"""The lobby's pages, as forms and answers."""

import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.test import Client

from games.models import Game, Person
from games.web.lobby import visitor
from games.web.lobby.fields import people_in
from tests.friends import (
    SOLVE,
    ann,
    ben,
    bounce,
    cat,
    dev,
    link_in,
    newest,
    open_game,
    post,
    recipients,
    request,
    seats,
    sign_in,
    words,
    zoe,
)
from tests.helpers import Inbox, start_party, text_of

pytestmark = pytest.mark.usefixtures("db", "clock")


def everything():
    return {model: list(model.objects.order_by("pk").values_list()) for model in apps.get_models()}


def test_a_game_is_created_confirmed_filled_and_started(client):
    form = {"name": "Ann", "email": ann.address, "preset": "quick", "pace": "none", "friends": "Ben <ben@example.com>"}
    assert "Check your mail" in words(post(client, "/new/", **form)) and recipients() == [ann.address]
    assert newest().options["movement"] == "two_dice" and newest().options["pace"] == "none"
    lobby = link_in(ann, "lobby")
    post(client, lobby, do="confirm", zone="Asia/Tokyo")
    post(Client(), link_in(ben, "lobby"), do="seat", name="Benny", suspect="plum")
    post(client, lobby, do="child", child="Tim")
    post(client, lobby, do="seat", suspect="green")
    post(client, lobby, do="bot", level="sharp")
    assert not newest().started
    assert post(client, lobby, do="start").redirect_chain[-1][0].startswith("/play/")
    assert seats(newest()) == {"scarlet": "sharp", "green": "Ann & Tim", "plum": "Benny"}
    assert Person.objects.get(name="Ann").time_zone == "Asia/Tokyo"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "A" * 41}, "40 characters"),
        ({"email": "clue@game.example"}, "own address"),
        ({"friends": "ben@example.com, cat"}, "cat&quot; is not an email address"),
        ({"friends": "Bob, cleo@example.com"}, "Bob&quot; is not an email address"),
        ({"movement": "fly\0"}, "Choose from"),
    ],
)
def test_a_bad_form_comes_back_with_the_cause_and_what_was_typed(client, fields, cause):
    response = post(client, "/new/", **{"name": "Ann", "email": ann.address, "title": "<Ours>"} | fields)
    assert cause in words(response) and b'value="&lt;Ours&gt;"' in response.content
    assert not Game.objects.exists() and not Person.objects.exists()


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("b@x.org c@x.org", ["", ""]),
        ("Ben b@x.org, Cat <c@x.org>.", ["Ben", "Cat"]),
        ('"Li, Ben" <b@x.org>; mailto:c@x.org;', ["Li, Ben", ""]),
        ("b@x.org, and Cat c@x.org", ["", "Cat"]),
        ("Ben (b@x.org)\r\nand\u00a0c@x.org", ["Ben", ""]),
    ],
)
def test_addresses_as_they_are_pasted(pasted, names):
    assert [(p.address, p.name) for p in people_in(pasted)] == [("b@x.org", names[0]), ("c@x.org", names[1])]


def test_the_shared_link_seats_only_an_address_that_confirms(client):
    game = open_game(friends=(ben,))
    shared = link_in(ann, "join")
    assert "ann@example.com" not in words(client.get(shared)) and "ben@" not in words(client.get(shared))
    for _ in range(4):
        post(client, shared, name="Zoe", email=zoe.address)
    post(client, shared, name="Max", email="max@example.com")
    assert len(zoe.mails) == 3 and game.guests.get(name="Zoe").state == "knocking"
    zoe.reply("confirm")
    assert "Zoe (zoe@example.com) has joined by your link" in ann.reads
    ben.reply("join")
    assert not seats(game)
    ann.reply("start")
    assert list(seats(game).values()) == ["Ann", "Zoe", "Ben"] and "has begun" in words(client.get(shared))


def test_someone_signed_in_creates_and_joins_with_no_confirmation(party):
    host, guest = sign_in(party.ann), sign_in(party.ben)
    assert "I have invited Zoe" in words(post(host, "/new/", name="Ann", friends=zoe.address))
    assert "You are in" in words(post(guest, f"/join/{newest().lobby.share_key}/", name="Ben"))


def test_a_guest_has_none_of_the_hosts_buttons_and_sees_no_address(client):
    game = open_game()
    page = link_in(ben, "lobby")
    for action in ("start bots", "cancel", "bot", f"remove {game.guests.get(name='Cat').id}"):
        response = post(client, page, do=action, level="easy")
        assert "Only the host" in words(response) and "cat@" not in words(response)


def test_a_removed_guest_cannot_come_back_unasked(client):
    game = open_game()
    ben.reply("join")
    post(client, link_in(ann, "lobby"), do=f"remove {game.guests.get(name='Ben').id}")
    assert "taken you off" in ben.reads and "withdrawn" in ben.reply("join")
    assert "withdrawn" in words(post(sign_in(ben), link_in(ann, "join"), name="Ben"))


def test_a_forwarded_invitation_never_opens_the_hand(client):
    open_game(friends=(ben,))
    forwarded = link_in(ben, "lobby")
    ben.reply("join")
    for response in (client.get(forwarded, follow=True), post(client, forwarded, do="seat")):
        assert "/play/" not in response.content.decode() and "in case it was passed on" in words(response)
    assert sign_in(ben).get(forwarded).url == link_in(ben, "play")


def test_declining_by_a_forwarded_invitation_does_not_open_the_hand_either(client):
    open_game()
    forwarded = link_in(ben, "lobby")
    post(client, forwarded, do="leave")
    ben.reply("join")
    cat.reply("join")
    assert link_in(ben, "play") and "in case it was passed on" in words(client.get(forwarded, follow=True))


def test_a_form_sent_twice_acts_once(client):
    for _ in range(2):
        post(client, "/new/", name="Ann", email=ann.address, form="one")
    assert Game.objects.count() == len(ann.mails) == 1
    lobby = link_in(ann, "lobby")
    post(client, lobby, do="confirm")
    post(client, lobby, do="bot", level="easy", form="two")
    assert "sent twice" in words(post(client, lobby, do="bot", level="easy", form="two"))
    assert newest().guests.count() == 2


def test_fetching_every_link_in_every_mail_changes_nothing(party, client):
    party.ben.reply("away")
    party.ann.reply("replace ben with zoe@example.com")
    party.cat.reply("change my address to cat@new.example")
    open_game(dev, friends=(ben,))
    post(Client(), link_in(dev, "join"), name="Max", email="max@example.com")
    ann.send(request())
    post(Client(), "/sign-in/", email=ann.address)
    texts = [text_of(mail) for address in set(recipients()) for mail in Inbox("", address).mails]
    paths = {path for text in texts for path in re.findall(r"http://localhost:8000(\S+)", text)}
    assert {"lobby", "join", "take-seat", "sign-in"} <= {path.split("/")[1] for path in paths}
    before = everything()
    for path in paths:
        assert client.get(f"{path}?do=confirm").status_code == 200
    assert everything() == before


def test_forms_need_their_token():
    open_game()
    for path in ("/new/", "/sign-in/", link_in(ann, "lobby"), link_in(ann, "join")):
        assert Client(enforce_csrf_checks=True).post(path, {"do": "cancel"}).status_code == 403


@pytest.mark.parametrize("path", ["/new/", "/sign-in/"])
def test_one_network_gets_so_many_tries_an_hour(client, clock, monkeypatch, path):
    monkeypatch.setattr(visitor, "TRIES_AN_HOUR", 2)

    def status(source):
        return client.post(path, {"email": "no address"}, REMOTE_ADDR=source).status_code

    assert [status(f"2001:db8::{n}") for n in (1, 2, 3)] == [200, 200, 429] and status("192.0.2.1") == 200
    clock.shift(timedelta(minutes=61))
    assert status("2001:db8::1") == 200


def test_a_sign_in_link_works_once_for_an_hour_and_tells_a_stranger_nothing(party, client, clock):
    known, unknown = (words(post(Client(), "/sign-in/", email=who.address)) for who in (ann, zoe))
    assert known.replace("ann@", "zoe@") == unknown and not zoe.mails
    assert "Sunday game" in words(post(client, link_in(ann, "sign-in")))
    assert "has been used" in words(post(Client(), link_in(ann, "sign-in")))
    for who in (ann, zoe):
        pages = [words(post(Client(), "/sign-in/", email=who.address)) for _ in range(3)]
        assert ["Check your mail" in page for page in pages] == [True, True, False]
    assert len(ann.mails) == 1 + 3
    clock.shift(timedelta(minutes=61))
    assert "over an hour old" in words(post(Client(), link_in(ann, "sign-in")))
    post(client, "/sign-out/")
    assert client.get("/games/").url == "/sign-in/"


def test_my_games_puts_what_waits_for_me_first_and_keeps_the_score():
    for title, orders in (("Solved", SOLVE), ("Mine", None), ("Theirs", "hall, suggest green with the rope")):
        party = start_party()
        Game.objects.filter(id=party.id).update(title=title)
        if orders:
            party.ann.reply(orders)
    open_game(zoe, friends=(ann,), subject="new game called Soon")
    page = words(sign_in(ann).get("/games/"))
    assert re.search(
        "Waiting for you Mine With Ben, Cat and Dev.* Soon.* Under way Theirs.* Finished Won 1 of 1 Solved", page
    )
    assert "Won 0 of 1" in words(sign_in(cat).get("/games/"))


def test_erasing_from_my_games(party):
    client = sign_in(ben)
    assert "cannot be undone" in words(client.get("/games/erase/")) and party.ben.player.address
    assert "are erased" in words(post(client, "/games/erase/")) and not party.ben.player.address


def test_only_the_host_has_the_hosts_page_and_it_names_no_card(party, client):
    party.ann.reply("hall, suggest green with the rope")
    assert client.get(f"/play/{party.ben.player.link_key}/host/").status_code == 404
    assert sign_in(ben).get(f"/games/{party.id}/host/").status_code == 404
    html = sign_in(ann).get(f"/games/{party.id}/host/").content.decode()
    assert "Waiting for Ben" in html and not re.search("(?i)knife|library|pipe|revolver|plum", html)
    assert not any(other.player.link_key in html for other in party.detectives[1:])


def test_the_host_nudges_extends_pauses_and_replaces(party, client):
    party.ann.reply("hall, suggest green with the rope")
    locked, due = f"/play/{party.ann.player.link_key}/host/", party.row.clocks.get(kind="turn").due_at
    post(client, locked, do="nudge")
    assert "A nudge from the host" in ben.reads
    for _ in range(2):
        post(client, locked, do="extend", hours="4", form="once")
    assert party.row.clocks.get(kind="turn").due_at == due + timedelta(hours=4)
    assert "The game is paused" in words(post(client, locked, do="pause")) and "paused" in cat.reads
    post(client, locked, do="resume")
    assert "still playing" in words(post(client, locked, do="replace mustard", email=zoe.address))
    bounce(ben.last)
    assert "has yet to answer" in words(post(client, locked, do="replace mustard", email=zoe.address))
    assert "Lead Pipe" in words(post(Client(), link_in(zoe, "take-seat"), do="accept"))
    again = post(Client(), link_in(zoe, "take-seat"), do="accept")
    assert "yours already" in words(again) and "/play/" not in again.content.decode()


def test_the_host_can_replace_the_link_for_watching(party, client):
    locked, old = f"/play/{party.ann.player.link_key}/host/", f"/watch/{party.row.watch_key}/"
    assert old in client.get(locked).content.decode() and client.get(old).status_code == 200
    html = post(client, locked, do="relink").content.decode()
    assert client.get(old).status_code == 404 and f"/watch/{party.row.watch_key}/" in html


def test_going_back_and_creating_again_finds_the_same_game(party):
    host = sign_in(party.ann)
    for client, fields in ((host, {"name": "Ann"}), (Client(), {"name": "Zoe", "email": zoe.address})):
        had = Game.objects.count()
        for ticket in ("one", "two"):
            post(client, "/new/", **fields, friends=cat.address, form=f"{ticket} {had}")
        assert Game.objects.count() == had + 1
    assert len(zoe.mails) == 2 and len(cat.mails) == 2
    post(host, "/new/", name="Ann", title="Another")
    assert Game.objects.count() == 4


def test_a_host_who_confirmed_by_reply_follows_the_start_to_their_seat_in_that_browser_alone(client):
    open_game()
    ben.reply("join")
    lobby, other = link_in(ann, "lobby"), Client()
    post(client, lobby, do="bot", level="easy")
    post(other, lobby, do="bot", level="easy")
    assert post(client, lobby, do="start").redirect_chain[-1][0] == link_in(ann, "play")
    assert "in case it was passed on" in words(other.get(lobby))


def test_my_games_shows_a_lobby_that_waits_for_start_and_an_offer_of_a_seat(party):
    party.ben.reply("away")
    party.ann.reply("replace ben with zoe@example.com")
    client = sign_in(zoe)
    post(client, "/new/", name="Zoe", title="Mine")
    assert re.search("Waiting for you Mine.* Start it.* Sunday game.* Seat offered", words(client.get("/games/")))


def test_a_refused_replacement_comes_back_as_typed_and_an_offer_can_be_withdrawn(party, client):
    party.ben.reply("away")
    page = f"/play/{party.ann.player.link_key}/host/"
    html = post(client, page, do="replace mustard", name="Kitty", email=cat.address).content.decode()
    assert 'value="Kitty"' in html and f'value="{cat.address}"' in html
    assert "Withdraw the offer" in words(post(client, page, do="replace mustard", email=zoe.address))
    assert "Withdraw the offer" not in words(post(client, page, do="withdraw mustard"))
    assert "no longer open" in words(client.get(link_in(zoe, "take-seat")))


def test_a_seats_link_shows_the_rematch_and_gives_no_power_in_it(party, client):
    party.ann.reply(SOLVE)
    page = f"/play/{party.ann.player.link_key}/rematch/"
    assert client.get(page).status_code == 404
    party.ann.reply("rematch")
    assert page in client.get(link_in(ann, "play")).content.decode()
    html = client.get(page).content.decode()
    assert "Sunday game #2" in html and not re.search(r"/lobby/\w{26}|/join/|@example", html)
    assert sign_in(ann).get(page).url == link_in(ann, "lobby")


@pytest.mark.parametrize("action", ["", "fly", "remove x", "again 99999999999999999999999", "remove", "bot \0"])
def test_a_button_that_is_not_ours_changes_nothing(client, action):
    game = open_game()
    before = list(game.guests.order_by("id").values_list())
    assert b"notice error" in post(client, link_in(ann, "lobby"), do=action).content
    assert list(game.guests.order_by("id").values_list()) == before
