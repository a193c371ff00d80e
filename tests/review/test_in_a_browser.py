import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import DESKTOP, PHONE, check_page
from tests.display.positions import played
from tests.review.cases import shelved


@pytest.fixture
def case(db):
    return shelved(played(4), people=["Ann", "Ben", "Wolfeschlegelsteinhausenbergerdorff", "Dev"])


@pytest.mark.parametrize(("viewport", "dark"), [(PHONE, False), (DESKTOP, True)])
def test_axe_finds_nothing_serious(open_page, case, viewport, dark):
    page = open_page(f"{case.path}?at=9&fingerprint=abc", viewport, dark)
    page.get_by_text("The chart in numbers").click()
    check_page(page)


def test_the_replay_steps_in_place_by_finger_and_by_key(open_page, case):
    page = open_page(case.path)
    title, slider = page.locator("#happened h3"), page.get_by_role("slider")
    page.evaluate("window.notReloaded = true")
    board = page.locator("#mansion").inner_html()
    for _ in range(3):
        page.get_by_role("link", name="Next").tap()
    expect(title).to_contain_text("Turn 3: Wolfe")
    assert page.locator("#mansion").inner_html() != board
    slider.press("ArrowLeft")
    expect(slider).to_have_attribute("aria-valuetext", "Turn 2: Ben")
    slider.press("End")
    expect(page.locator("#happened")).to_contain_text("solved the case")
    expect(page.get_by_role("link", name="Next")).to_be_disabled()
    slider.press("Home")
    expect(title).to_have_text("The deal")
    turn = re.search(r"turn (\d+)", page.locator(".findings li").first.inner_text())[1]
    page.get_by_role("link", name="See that turn").first.tap()
    expect(title).to_contain_text(f"Turn {turn}:")
    expect(page.locator("#standings .proved").first).to_be_visible()
    assert page.evaluate("window.notReloaded") and page.url.endswith(f"?at={turn}#replay")


def test_everything_works_without_javascript(open_page, case):
    page = open_page(case.path, java_script_enabled=False)
    title = page.locator("#happened h3")
    page.get_by_role("link", name="Next").click()
    expect(title).to_contain_text("Turn 1: Ann")
    expect(title).to_be_in_viewport()
    page.get_by_role("slider").press("ArrowRight")
    page.get_by_role("button", name="Go").click()
    expect(title).to_contain_text("Turn 2: Ben")
    page.get_by_label("Paste the fingerprint").fill(case.game.view(None).fingerprint)
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_text("It matches.")).to_be_in_viewport()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert json.loads(download.value.path().read_text())["id"] == case.row.id
