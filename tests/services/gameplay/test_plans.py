"""Plans of several turns, by mail, page and API."""

import pytest
from django.urls import reverse

from games.messages.guesses import DidYouMean
from games.play.prompts import AskAfterStanding
from tests.helpers import start_party

TWO = "Lounge, Peacock with the wrench. After that the Dining Room, Plum with the rope."
SECOND = ("dining", "plum", "rope")


@pytest.fixture
def party(db):
    return start_party()


def planned(detective):
    plan = detective.player.seat.plan
    return [(*turn["ways"], *turn["suggestion"]) for turn in (plan["orders"], *plan["later"])] if plan else []


def agree(detective):
    if detective.row.question:
        detective.reply("yes")


def test_the_example_in_an_invitation_is_a_plan_of_two_turns(party):
    example = party.cat.reads.partition("For example: ")[2]
    party.cat.reply(". ".join(example.split(". ")[:2]))
    assert len(planned(party.cat)) == 2


@pytest.mark.parametrize("typed", ["the knife instead", "hmm, swap the wrench for the knife please"])
def test_one_card_instead_leaves_the_later_turn(party, typed):
    party.cat.reply(TWO)
    party.cat.reply(typed)
    agree(party.cat)
    assert planned(party.cat) == [("lounge", "peacock", "knife"), SECOND]


def test_two_turns_in_a_player_s_own_words_are_put_to_them(party):
    party.cat.reply(
        "I fancy wandering to the lounge to grill Peacock about the wrench. "
        "After that I shall pop along to the dining room and grill Plum about the rope."
    )
    assert party.cat.was_told(DidYouMean)
    party.cat.reply("yes")
    assert planned(party.cat) == [("lounge", "peacock", "wrench"), SECOND]


def test_whoever_s_plan_a_standing_suggestion_stops_is_mailed_at_once(party):
    party.dev.reply(TWO)
    party.ann.reply("library, plum with the rope")
    assert party.dev.was_told(AskAfterStanding) and not planned(party.dev)
    party.dev.reply("yes")
    assert len(planned(party.dev)) == 2


def test_the_page_adds_a_turn_and_the_api_describes_both(party, client):
    key = party.cat.player.link_key
    for ticket, (button, *cards) in enumerate([("turn", "lounge", "peacock", "wrench"), ("add-turn", *SECOND)]):
        fields = dict(zip(("room", "suspect", "weapon"), cards, strict=True))
        client.post(reverse("seat", args=[key]), {"do": button, "ticket": str(ticket) * 26, **fields})
    assert planned(party.cat) == [("lounge", "peacock", "wrench"), SECOND]
    described = client.get("/api/v1/seat", headers={"Authorization": f"Bearer {key}"}).json()["plan"]
    assert "Lounge" in described and "Dining Room" in described
