"""Another channel is one module, which nothing in the project knows of. This module is that channel."""

import pytest

from games.messages.notices import Purpose
from tests.helpers import Inbox, start_party

POSTED, WITHDRAWN = [], []


def post(notifications):
    POSTED.extend((each.purpose, each.address.email) for each in notifications)


def withdraw(**which):
    WITHDRAWN.append(which)


@pytest.fixture(autouse=True)
def channel(db, clock, settings):
    settings.CLUE_CHANNELS = [*settings.CLUE_CHANNELS, __name__]
    POSTED.clear()
    WITHDRAWN.clear()


def test_it_hears_of_play_with_the_most_urgent_first():
    party = start_party()
    POSTED.clear()
    party.ann.reply("library, suggest plum with the revolver")
    assert [
        (Purpose.TURN, party.ben.address),
        (Purpose.ANSWER, party.ann.address),
        (Purpose.OWED, party.dev.address),
    ] == POSTED
    assert party.ben.row.purpose == Purpose.TURN


def test_it_hears_of_notices_and_of_what_is_no_longer_wanted():
    zoe = Inbox("Zoe")
    zoe.send(zoe.compose("new game"))
    assert [(Purpose.CONFIRM_GAME, zoe.address)] == POSTED
    party = start_party()
    party.cat.reply("unsubscribe")
    assert {"player": party.cat.player} in WITHDRAWN
