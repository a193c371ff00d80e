"""Playing on a seat's page in Chromium, by finger or by mouse."""

from playwright.sync_api import expect

from tests.browser import DESKTOP


def touch(page, selector):
    target = page.locator(selector).first
    target.click() if page.viewport_size == DESKTOP else target.tap()


def press(page, selector):
    """Tap a form's button, and wait until the page shows the answer."""
    ticket = page.locator("#typing [name=ticket]")
    before = ticket.get_attribute("value")
    with page.expect_response(lambda response: response.request.method == "POST"):
        touch(page, selector)
    expect(ticket).not_to_have_attribute("value", before)
    expect(page.locator("[aria-busy]")).to_have_count(0)


def choose(page, room, *cards):
    touch(page, f".board [data-place={room}]")
    for card in cards:
        touch(page, f".turn [value={card}]")


def accuse(page, cards):
    if page.viewport_size != DESKTOP:
        touch(page, "[data-open=accuse]")
        touch(page, "#accuse-sheet [data-slot=room]")
    elif not page.locator("#accuse-sheet").is_visible():
        touch(page, ".accusation > summary")
    for card in (cards[2], *cards[:2]):
        touch(page, f"#accuse-sheet [value={card}]")
    touch(page, "#accuse-sheet .danger")
    touch(page, "[value=accuse]")
