"""German has the longest words."""

import pytest

from games.services.accounts import sign_in

pytestmark = pytest.mark.browser


def test_no_page_in_german_is_wider_than_the_narrowest_phone(open_page, party):
    party.ann.reply("hall, green with the rope")
    party.ben.reply("dining, peacock with the rope")
    seat = f"/play/{party.ann.player.link_key}/"
    link = sign_in.issue_link(party.ann.address).link_key
    page = open_page(f"/sign-in/{link}/", {"width": 320, "height": 640}, locale="de-DE")
    page.locator("main button").click()
    too_wide = []

    def visit(*paths):
        for path in paths:
            page.goto(path)
            page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
            assert page.get_attribute("html", "lang") == "de"
            too_wide.extend([path] * (page.evaluate("document.documentElement.scrollWidth") > 320))

    visit("/", "/how-to-play/", "/new/", "/games/", "/games/settings/", "/nowhere/")
    visit(seat, f"/play/{party.cat.player.link_key}/", f"{seat}host/", f"{seat}dispute/", f"{seat}story/")
    party.cat.reply("accuse plum with the knife in the library, confirm")
    visit(seat, f"{seat}review/")
    assert not too_wide
