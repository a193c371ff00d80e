"""My games, its settings and holiday, and the way from one seat to the next."""

from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.translation import gettext
from playwright.sync_api import expect

from games.models import Game, Person, Player, Seat
from games.models.lobby import Guest, Lobby
from games.wording import speaking
from tests.browser import check_page
from tests.friends import ann, ben, cat, link_in, open_game, post, sign_in
from tests.helpers import text_of
from tests.services.person.tables import game, mail_of, write

SETTINGS = {"name": "Ann", "quiet_start": "22:00", "quiet_end": "08:00", "mail_amount": "usual"}


@pytest.fixture
def two(db, clock):
    return game("Slow"), game("Brisk", "pace=brisk")


def copies(original, count, **fields):
    """Rows enough for a list, with no play behind them."""
    seat = original.ann.player
    for _ in range(count):
        row = Game.objects.create(title="Copy", edition_id=seat.game.edition_id, started=timezone.now(), **fields)
        if row.status == Game.Status.LOBBY:
            Lobby.objects.create(game=row, expires=timezone.now())
            Guest.objects.create(game=row, address=seat.address, name="Ann", state=Guest.State.INVITED)
            continue
        for each in (seat, original.ben.player):
            place = Seat.objects.create(game=row, suspect=each.seat.suspect, asked=True)
            Player.objects.create(game=row, seat=place, name=each.name, address=each.address)


def test_it_takes_as_many_queries_with_200_games_as_with_two(party):
    copies(party, 1, status="ended", ended=timezone.now())
    client = sign_in(ann)
    with CaptureQueriesContext(connection) as few:
        client.get("/games/")
    counted = len(few)
    copies(party, 100, status="running", host=party.row.host)
    copies(party, 88, status="ended", ended=timezone.now(), winner="scarlet")
    copies(party, 10, status="lobby")
    with CaptureQueriesContext(connection) as many:
        page = client.get("/games/")
    assert len(many) == counted and page.text.count("<b>Copy</b>") == 100 + 20 + 10


def test_settings_reach_every_seat_and_override_what_a_link_set(two):
    slow, brisk = two
    Player.objects.filter(id=slow.ann.id).update(time_zone="Europe/Paris")
    Player.objects.filter(id=brisk.ann.id).update(muted=True)
    chosen = {"name": "<b>Annie", "time_zone": "Asia/Tokyo", "quiet_start": "23:30", "mail_amount": "full"}
    had = len(ann.mails)
    page = post(sign_in(ann), "/games/settings/", **SETTINGS | chosen)
    assert "<b>Annie" not in page.text and len(ann.mails) == had + 1  # the sign-in link
    for player in (slow.ann.player, brisk.ann.player):
        assert (str(player.zone), player.quiet_hours, player.mail_amount) == ("Asia/Tokyo", (1410, 480), "full")
    assert [slow.ann.player.name, brisk.ann.player.name, slow.ann.player.person.name] == ["<b>Annie", "Ann", "<b>Annie"]
    invited = open_game(cat, [ann])
    assert "Annie" not in cat.reads
    ann.reply("join")
    assert invited.players.filter(name="<b>Annie", mail_amount="full").exists()


def test_a_new_language_is_confirmed_in_that_language(party):
    page = post(sign_in(ann), "/games/settings/", **SETTINGS | {"language": "de"})
    with speaking("de"):
        assert gettext("Your settings are saved.") in page.text


@pytest.mark.parametrize(
    "wrong", [{"name": " "}, {"time_zone": "../etc"}, {"quiet_start": "09:00"}, {"quiet_end": "x"}, {"language": "xx"}]
)
def test_one_wrong_setting_saves_none(party, wrong):
    page = post(sign_in(ann), "/games/settings/", **SETTINGS | {"mail_amount": "less"} | wrong)
    assert "error" in page.text and not page.redirect_chain
    assert party.ann.player.mail_amount == party.ann.player.person.mail_amount == "usual"


def test_a_holiday_with_wrong_days_is_refused(party):
    client = sign_in(ann)
    for first, last in (
        ("2027-01-09", "2027-01-06"),
        ("2026-12-01", "2027-01-03"),
        ("2027-01-09", "9999-12-31"),
        ("", ""),
    ):
        assert "error" in post(client, "/games/holiday/", first=first, last=last).text
    assert not party.ann.player.person.holiday_back


def test_a_seats_link_opens_nothing_of_the_person(two, client):
    slow, brisk = two
    client.get(f"/play/{slow.ann.player.link_key}/")
    for path in ("/games/settings/", "/games/holiday/"):
        fields = SETTINGS | {"name": "Fool", "first": "2027-01-04", "last": "2027-01-09"}
        assert client.post(path, fields).url == "/sign-in/"
    assert client.get("/games/next/", follow=True).redirect_chain[-1][0] == "/sign-in/"
    assert Person.objects.filter(name="Ann", holiday_back=None).exists()

    ann.reply("library, done", mail_of(slow, ann))
    for visitor, opens in ((client, False), (sign_in(ben), False), (sign_in(ann), True)):
        page = visitor.get(f"/play/{slow.ann.player.link_key}/").text
        assert (brisk.ann.player.link_key in page, "Brisk" in page, "/games/next/" in page) == (opens, opens, not opens)
    assert visitor.get("/games/next/").url == f"/play/{brisk.ann.player.link_key}/"


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def test_a_holiday_and_the_settings_on_a_phone(open_page, two):
    slow, brisk = two
    page = open_page("/games/settings/")
    page.get_by_label("Your email address").fill(ann.address)
    press(page, "Mail me a link")
    page.goto(link_in(ann, "sign-in"))
    press(page, "Sign in")
    expect(page.locator(".people b")).to_have_text(["Brisk", "Slow"])
    ann.reply("library, done", mail_of(brisk, ann))
    page.get_by_role("link", name="Brisk", exact=True).click()
    check_page(page)
    page.get_by_role("link", name="Next game: Slow").click()
    page.wait_for_url(f"**/play/{slow.ann.player.link_key}/")

    page.goto("/games/")
    page.get_by_text("Going on holiday?").click()
    page.get_by_label("First day away").fill("2027-01-04")
    page.get_by_label("Last day away").fill("2027-01-10")
    check_page(page)
    press(page, "Book the holiday")
    assert slow.ann.player.person.holiday_back == date(2027, 1, 11) and not brisk.ann.player.present
    expect(page.get_by_label("Last day away")).to_have_value("2027-01-10")
    press(page, "I am back")
    assert slow.ann.player.present and brisk.ann.player.present

    page.emulate_media(color_scheme="dark")
    page.get_by_role("link", name="My settings").click()
    page.get_by_label("Time zone").select_option("America/New_York")
    page.get_by_label("From").fill("23:00")
    page.get_by_role("radio", name="Less").check()
    press(page, "Save my settings")
    expect(page.get_by_role("radio", name="Less")).to_be_checked()
    check_page(page)
    assert (str(slow.ann.player.zone), slow.ann.player.quiet_hours) == ("America/New_York", (1380, 480))


def test_a_language_holds_for_the_page_every_seat_and_the_overview(two):
    slow, brisk = two
    Player.objects.filter(id=slow.ann.id).update(language="de")
    page = post(sign_in(ann), "/games/settings/", **SETTINGS | {"language": "fr"})
    assert '<html lang="fr"' in page.text and slow.ann.player.speaks == brisk.ann.player.speaks == "fr"
    assert write(ann, "mes parties") == ["overview"] and '<html lang="fr"' in text_of(ann.last, "html")
