"""Pages tell the same story as mail."""

import re

from games.display import scenes
from tests.helpers import start_party
from tests.web.tabs import Tab, seat_path

WIN = "accuse plum with the knife in the library, confirm"


def test_the_opening_and_the_characters_are_on_the_page(party):
    page, view = Tab(seat_path(party.ann)), party.ann.view
    assert scenes.opening(view)[0] in page.words("#opening")
    assert all(scenes.character(view, seat) in page.words("#detectives") for seat in view.table.seats)
    assert scenes.opening(view)[0] in page.go("story/").words("#opening")


def test_the_table_and_the_review_have_the_last_mails_denouement(party):
    party.ann.reply(WIN)
    page = Tab(seat_path(party.ben))
    told = page.words("#denouement")
    mailed = " ".join(party.ben.reads.split())
    assert "Professor Plum" in told and not [part for part in re.split('[.?!]"? ', told) if part not in mailed]
    assert page.go("review/").words("#denouement") == told


def test_plain_facts_have_no_scenes(db):
    party = start_party("story=off")
    party.ann.reply(WIN)
    page = Tab(seat_path(party.ben))
    assert "Ann accused: Plum / Knife / Library" in page.words("#story")
    assert not page.words("#denouement") and not page.words(".character")
