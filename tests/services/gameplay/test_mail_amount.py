"""How much mail a player gets, and what is one word away."""

from games.messages.mail_amount import MailAmountSet
from games.messages.notices import Purpose
from games.play.messages import NotThereYet

HALL = "hall, suggest green with the revolver"  # Ben has the Hall


def test_mail_less_drops_the_receipts_for_orders_that_did_just_what_was_asked(party):
    for detective in (party.ann, party.cat):
        detective.reply("mail less")
        assert detective.was_told(MailAmountSet)
    assert party.ann.reply(HALL) is None and party.events("suggested")
    for orders in ("say Good luck", "mark rope ben no", "ballroom, suggest plum with the rope", "cancel"):
        assert party.cat.reply(orders) is None
    party.ben.reply("show hall")
    assert (party.ann.row.purpose, party.ann.row.play.since_event) == (Purpose.SHOWN, 2)
    party.cat.reply("mail usual")
    assert party.cat.reply("say Hello again")


def test_mail_less_still_tells_whatever_could_not_be_foreseen(party):
    party.ann.reply("mail less")
    for orders in ("passage", "notebook", "timezone new york", "mark rope ben no. What a lovely day it is"):
        assert party.ann.reply(orders), orders
    assert party.ann.reply("accuse green with the knife in the hall, confirm") and party.ann.reply("peek")
    party.ben.reply("mail less")
    party.ben.reply("conservatory, suggest plum with the rope")
    assert party.ben.was_told(NotThereYet)


def test_mail_less_still_asks_for_the_rest_of_a_turn(party):
    party.ann.reply("mail less")
    party.ann.reply("go to the hall")
    assert party.ann.row.purpose == Purpose.TURN


def test_notebook_and_board_are_orders_by_mail_and_by_the_api(party, client):
    party.ann.reply("notebook\nboard")
    assert party.ann.row.play.extras == ("notebook", "board") and not party.ann.row.play.refusal
    key = {"Authorization": f"Bearer {party.ann.player.link_key}"}
    for order, card in (("notebook", "Candlestick"), ("board", "P17")):
        answer = client.post("/api/v1/orders", {"text": order}, "application/json", headers=key).json()["answer"]
        assert any(card in line for line in answer["looked_up"])
