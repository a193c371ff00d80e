"""A seat's mail goes somewhere else: a move, a mended address, a replacement."""

import pytest

from games.messages import handovers as say
from games.messages.dispatch import OnlyTheHost
from games.messages.hosting import HostNudges, HostPaused, HostResumed
from games.messages.lobby import InvitedAlready
from games.models import Inbound
from tests.friends import answer, bounce, seats, zoe
from tests.helpers import Inbox, pass_time, start_party

PLAN, MOVE = "dining, plum with the rope", "hall, suggest green with the rope"
BENS_CARDS = "Your cards: Mustard, Lead Pipe"
new = Inbox("Ben", "ben@new.example")


def assert_locked_out(client, party, inbox, link_key, mail, answers=0):
    had, events = len(inbox.mails), party.row.events.count()
    inbox.reply(PLAN, to=mail)
    assert Inbound.objects.latest("id").outcome == "dead_key" and len(inbox.mails) == had + answers
    assert party.row.events.count() == events and not party.ben.player.seat.plan
    assert b"Lead Pipe" not in client.get(f"/play/{link_key}/").content
    assert client.get(f"/play/{link_key}/").status_code in (404, 410)


def test_a_player_moves_once_the_new_address_confirms(party, client):
    link_key, opening = party.ben.player.link_key, party.ben.last
    party.ben.reply(f"change my address to {new.address}")
    assert "Lead Pipe" not in new.reads and party.ben.player.address.email == party.ben.address
    assert BENS_CARDS in new.reply("confirm") and "now goes to ben@new.example" in party.ben.reads
    assert_locked_out(client, party, party.ben, link_key, opening)
    assert new.reply(PLAN) and party.ben.player.seat.plan


def test_a_move_that_is_declined_or_old_changes_nothing(party, clock):
    party.ann.reply("pause")
    party.ben.reply(f"change my address to {new.address}")
    new.reply("no")
    party.ben.reply("change my address to zoe@example.com")
    pass_time(clock, days=15)
    assert say.OfferLapsed in answer(new, "confirm") and say.OfferLapsed in answer(zoe, "confirm")
    assert party.ben.player.address.email == party.ben.address


def test_a_host_who_moves_is_still_the_host(party):
    party.ann.reply("change my address to zoe@example.com")
    zoe.reply("confirm")
    assert HostPaused in answer(zoe, "pause")


@pytest.mark.parametrize("address", ["cat@example.com", "Cat+2@example.com"])
def test_nobody_gets_a_second_seat(party, address):
    assert say.AddressHasSat in answer(party.ben, f"change my address to {address}")
    party.ben.reply("away")
    assert say.AddressHasSat in answer(party.ann, f"replace ben with {address}")


def test_the_host_mends_only_an_address_that_bounces(party, client):
    link_key, opening = party.ben.player.link_key, party.ben.last
    assert say.NotBouncing in answer(party.ann, f"mend ben {new.address}")
    bounce(opening)
    assert OnlyTheHost in answer(party.cat, f"mend ben {new.address}") and not new.mails
    party.ann.reply(f"mend ben {new.address}")
    assert BENS_CARDS in new.reply("yes")
    assert party.cat.was_told(say.MailMoved) and "address has changed" in party.ben.last["Subject"]
    assert_locked_out(client, party, party.ben, link_key, opening)


def test_a_mend_lapses_if_the_old_address_answers_first(party):
    bounce(party.ben.last)
    party.ann.reply(f"mend ben {new.address}")
    party.ben.reply("status")
    assert say.OldAddressWorks in answer(new, "confirm") and party.ben.player.address.email == party.ben.address


@pytest.mark.parametrize("orders", ["change my address to", "replace ben with"])
def test_whoever_gave_a_dead_address_is_told(party, orders):
    party.ben.reply("away")
    party.ann.reply(f"{orders} zoe@example.com")
    bounce(zoe.last)
    assert "My mail to zoe@example.com came back" in party.ann.reads


def test_a_dead_address_stalls_no_game(party, clock):
    bounce(party.ben.last)
    party.ann.reply(MOVE, to=party.ann.mails[0])
    pass_time(clock, hours=25)
    assert party.ben.player.absence == "undeliverable" and party.table.turn.seat != "mustard"


def test_a_replacement_gets_the_hand_and_the_old_link_reply_address_and_plan_die(party, client):
    link_key = party.ben.player.link_key
    party.ben.reply(PLAN)
    assert say.StillPlaying in answer(party.ann, "replace ben with Zoe <zoe@example.com>") and not zoe.mails
    last = party.ben.last
    bounce(last)
    party.ann.reply("replace ben with Zoe <zoe@example.com>")
    assert "Lead Pipe" not in zoe.reads and party.ben.player.seat.plan
    assert BENS_CARDS in zoe.reply("join") and seats(party.row)["mustard"] == "Zoe"
    assert "Zoe has taken over" in party.ben.reads and "Zoe has taken over" in party.cat.reads
    assert_locked_out(client, party, party.ben, link_key, last)
    party.ann.reply(MOVE)
    assert party.table.turn.seat == "mustard" and "Your turn" in zoe.reads


def test_a_replacement_is_asked_for_the_turn_that_is_due(party):
    party.ann.reply(MOVE)
    bounce(party.ben.last)
    party.ann.reply("replace ben with zoe@example.com")
    assert "Please answer by" in zoe.reply("I'd love to")


def test_a_resigned_seat_is_taken_back_from_its_bot(party):
    party.ben.reply("resign")
    party.ben.reply("confirm")
    party.ann.reply("replace mustard with zoe@example.com")
    assert BENS_CARDS in zoe.reply("join") and seats(party.row)["mustard"] == "Zoe"


def test_an_offer_is_void_once_the_player_is_back_and_is_never_repeated(party):
    party.ben.reply("away")
    party.ann.reply("replace ben with zoe@example.com")
    assert InvitedAlready in answer(party.ann, "replace ben with zoe@example.com")
    party.ben.reply("back")
    party.ben.reply("away")
    assert say.OfferLapsed in answer(zoe, "join") and seats(party.row)["mustard"] == "Ben"


def test_an_offer_does_not_outlive_a_bounce_that_was_over(party, clock):
    bounce(party.ben.last)
    party.ann.reply("replace ben with zoe@example.com")
    party.ben.reply("back")
    pass_time(clock, minutes=5)
    bounce(party.ben.last)
    zoe.reply("join")
    assert zoe.was_told(say.HasComeBack) and seats(party.row)["mustard"] == "Ben"


def test_the_host_hears_of_a_no(party):
    party.ben.reply("away")
    party.ann.reply("replace ben with zoe@example.com")
    zoe.reply("no")
    assert party.ann.was_told(say.OfferDeclined)


def test_the_host_withdraws_an_offer(party):
    party.ben.reply("away")
    party.cat.reply("away")
    party.ann.reply("replace ben with zoe@example.com\nreplace cat with max@example.com")
    for typed, told in (
        ("withdraw the offer", say.WhichOffer),
        ("withdraw the offer for ben", say.OfferWithdrawn),
        ("withdraw my offer", say.OfferWithdrawn),
        ("withdraw offer", say.NoOfferOpen),
    ):
        party.ann.reply(typed)
        assert party.ann.was_told(told)
    zoe.reply("join")
    assert zoe.was_told(say.OfferLapsed)


@pytest.mark.parametrize(("stirs", "plays"), [(False, "Zoe"), (True, "Ben")])
def test_with_no_deadlines_a_week_of_silence_frees_a_seat(db, clock, stirs, plays):
    party = start_party("pace=none")
    party.ann.reply(MOVE)
    pass_time(clock, days=6)
    party.ann.reply("replace ben with zoe@example.com")
    assert party.ann.was_told(say.StillPlaying)
    pass_time(clock, days=2)
    party.ann.reply("replace ben with zoe@example.com")
    if stirs:
        party.ben.reply(PLAN)
    zoe.reply("join")
    assert seats(party.row)["mustard"] == plays


def test_a_pause_is_no_silence(db, clock):
    party = start_party("pace=none")
    party.ann.reply(MOVE)
    party.ann.reply("pause")
    pass_time(clock, days=8)
    party.ann.reply("resume")
    party.ann.reply("replace ben with zoe@example.com")
    assert party.ann.was_told(say.StillPlaying)


def test_a_new_link_ends_the_old_one(party, client):
    link_key, opening = party.ben.player.link_key, party.ben.last
    party.ben.reply("new link")
    assert party.ben.player.link_key in party.ben.reads
    assert_locked_out(client, party, party.ben, link_key, opening, answers=1)
    assert_locked_out(client, party, Inbox("Thief"), link_key, opening)
    assert party.ben.reply(PLAN) and party.ben.player.seat.plan


def test_the_host_nudges_extends_and_pauses(party):
    party.ann.reply(MOVE)
    assert OnlyTheHost in answer(party.cat, "nudge")
    nudges = [party.ann.reply("nudge") for _ in range(4)]
    assert party.ben.was_told(HostNudges) and "no more nudges today" in nudges[-1]
    due = party.row.clocks.get(kind="turn").due_at
    party.ann.reply("extend 2 hours")
    assert (party.row.clocks.get(kind="turn").due_at - due).total_seconds() == 2 * 3600


def test_anyone_ends_a_pause_that_the_host_has_forgotten(party, clock):
    party.ann.reply("pause")
    assert OnlyTheHost in answer(party.ben, "resume")
    pass_time(clock, days=8)
    assert party.table.turn.seat == "scarlet" and HostResumed in answer(party.ben, "resume")
