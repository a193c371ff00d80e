"""The page plays what its reader has not seen."""

import json
from dataclasses import replace
from itertools import pairwise

from playwright.sync_api import expect

from games.display.board_plan import CELL
from games.display.recap import recap
from games.rules.events import Rewound
from tests.web.tabs import seat_path
from tests.web.taps import choose, press, touch


def two_turns(party):
    party.ann.reply("hall, plum with the pipe")
    party.ben.reply("show pipe\nlounge, peacock with the knife")


def test_only_the_one_who_was_shown_a_card_sees_it_turned_over(party):
    two_turns(party)
    anns, cats = (recap(each.view, {}) for each in (party.ann, party.cat))
    assert [item.kind for item in anns] == ["move", "ask", "move", "ask", "shown"] and anns[-1].cards == ("pipe",)
    assert [item.kind for item in cats] == ["move", "ask", "move", "ask"]
    assert anns[3].answers == (("white", False), ("green", True))


def test_a_token_walks_square_by_square_to_where_it_stands_now(party):
    party.ann.reply("library")
    (item,) = recap(party.ben.view, {})
    way = json.loads(item.moves)["scarlet"]
    assert item.dice == (5,) and len(way) > 3 and way[-1] == [0, 0]
    assert {abs(x - u) + abs(y - v) for (x, y), (u, v) in pairwise(way[:-1])} == {CELL}


def test_it_plays_once_from_the_last_visit_and_can_be_skipped(open_page, party):
    page = open_page("/how-to-play/", reduced_motion="no-preference")
    page.clock.install()
    page.goto(seat_path(party.cat))
    page.goto("/how-to-play/")
    two_turns(party)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.goto(seat_path(party.cat))
    item, token = page.locator(".recap-item:visible"), page.locator(".board [data-piece=mustard]")
    expect(item).to_contain_text("Ann rolled a 5")
    waiting = token.bounding_box()
    page.clock.run_for(1200)
    expect(item.locator(".had")).to_be_visible()
    touch(page, "#skip")
    expect(item).to_have_count(0)
    assert token.bounding_box()["y"] > waiting["y"] + 20  # from the corridor into the Lounge
    page.reload()
    expect(page.locator("#tab-board")).to_have_attribute("aria-current", "true")
    assert not item.count()

    party.cat.reply("accuse plum with the knife in the library, confirm")
    page.reload()
    expect(page.locator(".recap-item.right")).to_be_visible()
    expect(page.locator("#envelope")).to_be_hidden()
    page.clock.run_for(2000)
    assert page.evaluate("document.getElementById('envelope').getAnimations({subtree: true}).length")


def test_ones_own_turn_is_played_too(open_page, party):
    page = open_page(seat_path(party.ann), reduced_motion="no-preference")
    choose(page, "library", "plum", "knife")
    press(page, "[value=turn]")
    expect(page.locator(".recap-item:visible .passed")).to_have_count(3)
    expect(page.locator("#recap")).to_be_hidden()
    assert not page.evaluate("document.getElementById('mansion').getAnimations({subtree: true}).length")


def test_a_rewind_leaves_nothing_to_play(party):
    two_turns(party)
    view = party.cat.view
    assert not recap(replace(view, events=(*view.events, Rewound(to=view.inquiries[0].n, n=99))), {})


def test_nothing_moves_for_a_reader_who_prefers_reduced_motion(open_page, party):
    two_turns(party)
    party.cat.reply("accuse plum with the knife in the library, confirm")
    page = open_page(seat_path(party.dev))
    assert page.locator("#envelope").is_visible() and not page.evaluate("document.getAnimations().length")
