"""The seat's page on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, check_page
from tests.helpers import start_party
from tests.web.tabs import seat_path
from tests.web.taps import accuse, choose, press, touch

USUAL, SMALL = {"width": 390, "height": 740}, {"width": 320, "height": 568}
GRAND = ("edition=grand", "movement=two_dice", "notebook=deduce")
OUT_OF_SIGHT = """selector => {
    const found = [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
    const seen = (node) => {
        const { left, top, right, bottom, width } = node.getBoundingClientRect();
        const on = (y) => (node.closest(".board") ?? node).contains(document.elementFromPoint(left + width / 2, y));
        return left >= 0 && right <= innerWidth + 1 && on(top + 2) && on(bottom - 2);
    };
    return found.length ? found.filter((node) => !seen(node)).map((node) => node.outerHTML.slice(0, 120)) : ["none"];
}"""


def in_sight(page, *selectors):
    """The page is no taller than the screen, and each of these is whole and uncovered."""
    assert page.evaluate("document.documentElement.scrollHeight") <= page.viewport_size["height"]
    for selector in ("h1", *selectors):
        assert not page.evaluate(OUT_OF_SIGHT, selector), selector


def at_the_table(page, *selectors):
    in_sight(page, ".board .room", "#actions button", ".tabs a", *selectors)


def suggest(page, room, suspect, weapon, button="turn"):
    for tapped in (f".board [data-place={room}]", f".turn [value={suspect}]", f".turn [value={weapon}]"):
        touch(page, tapped)
        in_sight(page, ".board .room", "#turn-sheet .chip", "#send button")
    press(page, f"[value={button}]")
    at_the_table(page)


@pytest.mark.parametrize(("viewport", "dark"), [(USUAL, False), (SMALL, True)], ids=["390 light", "320 dark"])
def test_a_whole_game_by_taps(open_page, db, clock, viewport, dark):
    party = start_party(dice=[[5], [4], [4], [4], *[[6]] * 8])
    page = open_page(seat_path(party.ann), viewport, dark)

    def catch_up():
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # as on coming back to the page
        expect(page.locator("#live")).to_have_attribute("data-now", str(party.ann.view.events[-1].n))

    at_the_table(page, "#ask > p")
    check_page(page)
    suggest(page, "hall", "plum", "pipe")
    party.ben.reply("show pipe\ndining, plum with the rope")
    catch_up()
    at_the_table(page, ".owed p", ".owed button")
    press(page, ".owed [value=rope]")

    choose(page, "study", "green")
    expect(page.locator(".route.chosen")).to_have_attribute("data-route", "study")
    assert "held by Ben" in page.locator("#weapons .chip:has([value=pipe])").inner_text()
    check_page(page)
    suggest(page, "study", "green", "knife")
    suggest(page, "library", "plum", "knife", "add-turn")
    assert page.locator(".route.planned text").all_text_contents() == ["1", "2"]
    party.dev.reply("auto on")
    for _ in range(4):  # the others keep to the corridors while the plan plays, until its last suggestion stands
        for other in (party.cat, party.dev, party.ben):
            if other.view.must_roll:
                other.reply("roll")
            if (view := other.view).step and not party.ann.view.step:
                other.reply(f"go to {min(view.edition.board.squares.intersection(view.reach))}")
    catch_up()
    assert party.ann.view.step == "close"
    at_the_table(page)
    accuse(page, ("plum", "knife", "library"))
    expect(page.locator("#envelope.won")).to_contain_text("Knife")
    in_sight(page, "#envelope", "#after > :is(a, button)", ".tabs a")
    check_page(page)
    page.goto(seat_path(party.ben))
    expect(page.locator("#envelope:not(.won)")).to_contain_text("Knife")


@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
def test_tabs_mark_their_news_until_it_is_read(open_page, party, dark):
    page = open_page(seat_path(party.ann), dark=dark)
    touch(page, "#tab-cards")
    touch(page, "#tab-board")
    expect(page.locator(".tabs .news")).to_have_count(0)
    party.ann.reply("hall, plum with the pipe")
    party.ben.reply("show pipe\nlounge\n\nsay Hello")
    for tab, panel in {"cards": "#seen", "notebook": ".notebook", "story": ".story", "talk": "#said"}.items():
        expect(page.locator(f"#tab-{tab} .mark")).to_be_visible()
        touch(page, f"#tab-{tab}")
        expect(page.locator(panel)).to_be_visible()
        check_page(page)
    page.reload()
    expect(page.locator("#tab-board")).to_have_attribute("aria-current", "true")
    expect(page.locator(".tabs .news")).to_have_count(0)


def test_a_sheet_survives_a_refresh_and_gives_way_to_a_card_that_is_owed(open_page, party):
    page = open_page(seat_path(party.ben))
    choose(page, "lounge", "green")
    party.cat.reply("say Hello")
    expect(page.locator("#said")).to_contain_text("Hello")
    assert page.locator("#turn-sheet .slots b").all_inner_texts() == ["Lounge", "Green", ""]
    party.ann.reply("hall, plum with the pipe")
    press(page, ".owed [value=pipe]")
    touch(page, "[data-open=turn]")
    touch(page, ".turn [value=rope]")
    press(page, "[value=turn]")
    assert party.events("suggested")[1].cards == ("green", "rope", "lounge")


def test_a_round_on_the_grand_board(open_page, db, clock):
    party = start_party(*GRAND, "rounds=on", people=10)
    page = open_page(seat_path(party.ann), SMALL)
    room = page.locator(".board [data-place=lounge]")
    small = room.bounding_box()["width"]
    touch(page, "#zoom")
    assert room.bounding_box()["width"] > 2 * small
    expect(page.locator(".board .mine")).to_be_in_viewport()
    touch(page, "#zoom")
    suggest(page, "lounge", "onyx", "poison")
    suggest(page, "conservatory", "chestnut", "hatchet", "add-turn")
    assert [turn["ways"] for turn in party.ann.player.seat.plan["later"]] == [["conservatory"]]
    touch(page, "#tab-notebook")
    in_sight(page, ".notebook tbody:first-child .kind th")


def test_the_first_load_is_under_150_kb_and_a_later_one_under_30(open_page, db, clock):
    party = start_party(*GRAND, people=10)
    page = open_page(seat_path(party.ann), PHONE)
    weight = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
    page.wait_for_load_state("networkidle")
    first = page.evaluate(weight)
    page.reload(wait_until="networkidle")
    later = page.evaluate(weight)
    assert 0 < later < 30_000 < first < 150_000


@pytest.mark.parametrize(("over", "hidden", "most"), [(False, False, 135), (False, True, 30), (True, False, 35)])
def test_an_open_page_asks_less_and_less(open_page, party, over, hidden, most):
    """In an hour with no news. At the first pace it would ask 1,800 times."""
    if over:
        party.ann.reply("accuse plum with the knife in the library, confirm")
    page = open_page("/how-to-play/")
    page.clock.install()
    page.goto(seat_path(party.ben))
    page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", { value: hidden });
            window.asked = 0;
            const { stamp } = document.getElementById("live").dataset;
            window.fetch = async () => (asked++, { ok: true, text: () => stamp });
        }""",
        hidden,
    )
    page.clock.run_for("01:00:00")
    asked = page.evaluate("asked")
    assert most / 2 < asked <= most
    page.keyboard.press("Shift")
    assert page.evaluate("asked") > asked
