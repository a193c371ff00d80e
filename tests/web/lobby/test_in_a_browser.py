"""The lobby in Chromium, with axe on each page."""

from playwright.sync_api import expect

from tests.browser import DESKTOP, check_page
from tests.friends import ann, ben, bounce, link_in, newest, seats, zoe


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def test_a_game_is_created_joined_and_started(open_page, clock):
    host = open_page("/new/", timezone_id="Europe/Paris")
    host.get_by_label("Your name").fill("Ann")
    host.get_by_label("Your email address").fill(ann.address)
    host.get_by_label("Friends to invite").fill("Ben ben@example.com")
    host.get_by_role("radio", name="Quick").check()
    host.get_by_text("House rules").click()
    expect(host.locator("[data-shows=movement]")).to_have_text("Two dice")
    host.get_by_text("Pace").first.click()
    host.get_by_role("radio", name="Relaxed").check()
    check_page(host)
    press(host, "Create the game")
    check_page(host)
    host.goto(link_in(ann, "lobby"))
    press(host, "Open the game")
    press(host, "Add a bot")

    guest = open_page(host.get_by_label("Or share this link").input_value(), dark=True)
    check_page(guest)
    guest.get_by_label("Your name").fill("Zoe")
    guest.get_by_label("Your email address").fill(zoe.address)
    press(guest, "Join the game")
    guest.goto(link_in(zoe, "lobby"))
    guest.get_by_role("radio", name="Plum").check()
    check_page(guest)
    press(guest, "Join the game")

    host.get_by_label("Invite by address").fill("half-typed")
    ben.reply("join")
    expect(host.locator("#table")).to_contain_text("4 of 6 seats")
    expect(host.get_by_label("Invite by address")).to_have_value("half-typed")
    check_page(host)
    press(host, "Start the game")
    game = newest()
    assert seats(game) == {"scarlet": "Ann", "mustard": "Ben", "white": "normal", "plum": "Zoe"}
    assert (game.options["pace"], game.host.person.time_zone) == ("relaxed", "Europe/Paris")
    assert host.url.endswith(link_in(ann, "play"))
    guest.wait_for_url(f"**{link_in(zoe, 'play')}")
    guest.goto(link_in(ben, "lobby"))
    check_page(guest)


def test_a_host_signs_in_and_gives_a_seat_away(open_page, party):
    bounce(party.ben.last)
    page = open_page("/games/", DESKTOP)
    check_page(page)
    page.get_by_label("Your email address").fill(ann.address)
    press(page, "Mail me a link")
    page.goto(link_in(ann, "sign-in"))
    check_page(page)
    press(page, "Sign in")
    check_page(page)
    page.get_by_role("link", name="Host's page").click()
    page.get_by_text("Invite a replacement").click()
    page.get_by_label("Their address").fill(zoe.address)
    check_page(page)
    press(page, "Invite to play Colonel Mustard")
    page.goto("/games/erase/")
    check_page(page)
    page.goto(link_in(zoe, "take-seat"))
    check_page(page)
    press(page, "Take the seat")
    assert seats(party.row)["mustard"] == "Zoe" and page.url.endswith(link_in(zoe, "play"))
