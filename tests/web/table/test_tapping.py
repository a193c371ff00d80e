"""The pages in Chromium."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from games.bots import decide
from games.models import Game, LocalMail
from games.orders import kinds as o
from tests.browser import DESKTOP, PHONE, check_page
from tests.helpers import SEED, Inbox, Party, start_party
from tests.web.tabs import seat_path
from tests.web.taps import accuse, choose, press, touch

HALL = ("plum", "pipe", "hall")


def tap_a_step(page, view, luck):
    if view.owed:
        return press(page, ".owed button")
    turn = decide("normal", view, luck)
    if turn.accusation and not (turn.ways or turn.suggestion):
        return accuse(page, turn.accusation)
    if turn.ways[:1] == (o.ROLL,) or not (turn.ways or turn.suggestion):
        return press(page, "[value=roll]" if turn.ways else "[value=done]")
    for way in turn.ways[:1]:
        place = {o.STAY: view.place, o.PASSAGE: view.passage}.get(way, way)
        choose(page, place)
    if not turn.ways and page.viewport_size == PHONE:
        touch(page, "[data-open=turn]")
    for card in turn.suggestion or ():
        touch(page, f".turn [value={card}]")
    return press(page, "[value=turn]")


@pytest.mark.parametrize(("viewport", "patience"), [(PHONE, 10), (DESKTOP, 3)], ids=["phone", "desktop"])
def test_a_game_is_created_and_tapped_to_its_end(open_page, monkeypatch, viewport, patience):
    """She plays like a bot. After `patience` steps she is given the solution, to save time."""
    monkeypatch.setattr("games.services.gameplay.deal.secrets.token_hex", lambda size=32: SEED[: size * 2])
    ann, luck, page = Inbox("Ann"), Random(1), open_page("/new/", viewport)
    page.get_by_label("Your name").fill("Ann")
    page.get_by_label("Your email address").fill(ann.address)
    touch(page, "[name=preset][value=quick]")
    touch(page, "text=Create the game")
    page.wait_for_url("**/check-your-mail/**")
    page.goto(re.search(r"/lobby/\w+/", ann.reads)[0])
    touch(page, "button[value=confirm]")
    touch(page, "button[value='start bots']")
    page.wait_for_url("**/play/*/")
    party = Party(Game.objects.get().id)
    for step in range(80):
        if party.table.over:
            break
        if step >= patience and party.ann.view.step:
            accuse(page, party.game.deal.envelope)
        else:
            tap_a_step(page, party.ann.view, luck)
        page.wait_for_selector("#ask")
    expect(page.locator("h1")).to_contain_text("solved the case")
    assert party.ann.suspect in [event.seat for event in party.events("suggested")]
    check_page(page)
    touch(page, "text=Read the case review")
    page.wait_for_url("**/review/")


def test_a_turn_without_javascript(open_page, party):
    page = open_page(seat_path(party.ann), java_script_enabled=False)
    touch(page, ".board [data-place=hall]")
    page.wait_for_url("**/?room=hall#turn")
    for choice in ("plum", "pipe", "turn"):
        touch(page, f".turn [value={choice}]")
    expect(page.locator("#outcome")).to_contain_text("Understood")
    assert party.events("suggested")[0].cards == HALL


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "one screen"])
def test_a_turn_by_keyboard(open_page, party, viewport):
    page = open_page(seat_path(party.ann), viewport)

    def move(key, until):
        for _ in range(20):
            page.keyboard.press(key)
            if page.evaluate("selector => document.activeElement.matches(selector)", until):
                return
        raise AssertionError(f"{key} never reaches {until}")

    if viewport == PHONE:
        move("Tab", "[data-open=turn]")
    for name, card in (("room", "hall"), ("suspect", "plum"), ("weapon", "pipe")):
        move("Enter" if viewport == PHONE else "Tab", f"input[name={name}]")
        move("ArrowRight", f"[value={card}]")
    move("Tab", "[value=turn]")
    page.keyboard.press("Enter")
    expect(page.locator("#ask")).to_be_focused()
    assert party.events("suggested")[0].cards == HALL


def test_the_page_follows_the_game_and_loses_nothing_that_is_typed_or_chosen(open_page, party):
    page = open_page(seat_path(party.ben), DESKTOP)
    choose(page, "lounge", "green")
    page.locator("#note").fill("Ann is bluffing")
    page.locator("#words").press_sequentially("Good lck")
    for _ in "ck":
        page.keyboard.press("ArrowLeft")
    party.ann.reply("hall, plum with the pipe\n\nsay Hello")
    expect(page.locator("h1")).to_have_text("It is your turn.")
    page.keyboard.type("u")
    expect(page.locator("#words")).to_have_value("Good luck")
    press(page, ".owed [value=pipe]")
    for mark in ("no", "yes"):
        press(page, f"[value='plum white {mark}']")
    expect(page.locator("#note")).to_have_value("Ann is bluffing")
    touch(page, ".turn [value=rope]")
    press(page, "[value=turn]")
    assert party.events("suggested")[1].cards == ("green", "rope", "lounge")
    assert party.ben.player.seat.marks == {"plum": {"white": "yes"}}
    expect(page.locator(".turn :checked")).to_have_count(0)


def test_a_form_sent_with_no_signal_is_kept_and_can_be_sent_again(open_page, party):
    page = open_page(f"{seat_path(party.ann)}?room=hall&suspect=plum&weapon=pipe")
    page.context.set_offline(True)
    touch(page, "[value=turn]")
    expect(page.locator("#outcome")).to_contain_text("Send it again")
    expect(page.locator("#offline span")).to_be_visible()
    page.context.set_offline(False)
    party.ben.reply("say Hurry up")
    expect(page.locator("#said")).to_contain_text("Hurry up")
    expect(page.locator("#offline span")).to_be_hidden()
    press(page, "[value=turn]")
    assert [event.cards for event in party.events("suggested")] == [HALL]


def test_orders_whose_answer_was_lost_are_not_played_again(open_page, party):
    page = open_page(seat_path(party.ann))

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route(f"**{seat_path(party.ann)}", lose_the_answer, times=1)
    touch(page, "#tab-more")
    page.locator("#typed").fill("hall, plum with the pipe")
    touch(page, "[value=typed]")
    expect(page.locator("#story")).to_contain_text("Plum")  # it was played, and the page has caught up
    expect(page.locator("#typed")).to_have_value("hall, plum with the pipe")
    touch(page, "#tab-more")
    press(page, "[value=typed]")
    expect(page.locator("#outcome")).to_contain_text("sent twice")
    assert len(party.events("suggested")) == 1 and not party.ann.player.seat.plan


@pytest.mark.parametrize(("viewport", "dark"), [(PHONE, True), (DESKTOP, False)], ids=["dark phone", "light desktop"])
def test_axe_finds_nothing_serious(open_page, settings, viewport, dark):
    party = start_party("teaching=true", "notebook=deduce")
    party.ann.reply("hall, plum with the pipe\n\nsay Hello")
    settings.EMAIL_BACKEND = "games.outbound.post_office.PostOfficeBackend"
    party.cat.reply("ballroom, green with the rope")
    seat, letter = seat_path(party.ben), f"/post-office/{LocalMail.objects.get().id}/"
    page = open_page(f"{seat}?room=study", viewport, dark)
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    check_page(page)
    for path in (
        f"{seat}accuse/?suspect=plum&weapon=pipe&room=hall", f"{seat}story/", f"/watch/{party.row.watch_key}/",
        "/", "/how-to-play/", f"/unsubscribe/{party.ben.player.mails.last().reply_key}/", "/play/gone/",
        "/post-office/", letter, "/post-office/write/", "/post-office/wait/?looks=99",
    ):  # fmt: skip
        page.goto(path)
        check_page(page)
