"""Nobody gets mail that they did not ask for, beyond one invitation."""

import pytest

from games.messages.accounts import CannotBeInvited, OurOwnAddress, TooManyInvitations
from games.messages.hosting import HostPaused, HostResumed
from games.messages.lobby import GuestInvited, InvitedAlready
from games.messages.lobby_orders import YouPlay
from games.models import Address, Game
from games.services.accounts import permissions
from games.services.dispatch import reports
from tests.friends import SOLVE, ann, answer, ben, bounce, cat, dev, open_game, recipients, request, seats, zoe
from tests.helpers import Inbox, pass_time, work

pytestmark = pytest.mark.usefixtures("db", "clock")


def complain(inbox):
    reports.complained(Address.objects.get(email=inbox.address))
    work()


def test_one_host_reaches_a_stranger_three_times_a_week_however_the_address_is_spelt(clock):
    open_game(friends=())
    for spelling in ("zoe@gmail.com", "z.oe@gmail.com", "zoe+1@googlemail.com"):
        assert GuestInvited in answer(ann, f"invite {spelling}")
    assert CannotBeInvited in answer(ann, "invite zo.e@gmail.com")
    pass_time(clock, days=8)
    assert GuestInvited in answer(ann, "invite zo.e@gmail.com")


def test_one_recipient_gets_five_a_day_and_holds_up_nobody_else():
    for n in range(permissions.RECEIVED_A_DAY):
        open_game(Inbox(f"Host{n}"), friends=(zoe,))
    open_game(friends=(zoe, ben))
    assert len(zoe.mails) == permissions.RECEIVED_A_DAY and len(ben.mails) == 1
    assert "zoe@example.com cannot be sent an invitation" in ann.reads


def test_one_host_sends_so_many_a_day(monkeypatch):
    monkeypatch.setattr(permissions, "SENT_A_DAY", 2)
    open_game(friends=(ben, cat, dev))
    assert ann.was_told(TooManyInvitations) and cat.mails and not dev.mails


@pytest.mark.parametrize(
    ("hosts", "may"),
    [(["ann@example.com"], True), (["@example.com"], True), (["ben@example.com", "@ample.com"], False)],
)
def test_an_operator_restricts_who_may_host(settings, hosts, may):
    settings.CLUE_HOSTS = hosts
    assert ("cannot host" not in ann.send(request())) == may == Game.objects.exists()


def test_the_sites_own_address_cannot_host_or_play(party):
    assert Inbox("Us", "clue@game.example").send(request(Inbox("Us", "clue@game.example"))) is None
    party.ben.reply("away")
    for orders in ("change my address to Clue@game.example", "replace ben with clue+ben@game.example"):
        assert OurOwnAddress in answer(party.ann, orders)
    assert Game.objects.count() == 1 and not Address.objects.filter(email__endswith="game.example").exists()


def test_unsubscribing_from_an_invitation_covers_that_game_and_no_other():
    game = open_game(friends=(ben, cat))
    cat.reply("join")
    assert ben.send(ben.compose("", ben.last["Reply-To"], "unsubscribe")) is None
    assert list(seats(game).values()) == ["Ann", "Cat"]
    cat.reply("away")
    assert InvitedAlready in answer(ann, "replace cat with ben@example.com") and len(ben.mails) == 1
    open_game(dev, friends=(ben,))
    assert len(ben.mails) == 2


def test_one_click_unsubscribes_and_a_fetch_does_not(client):
    game = open_game()
    link = f"/unsubscribe/{game.mails.get(address__email=ben.address).reply_key}/"
    for method, state in ((client.get, "invited"), (client.post, "declined")):
        assert method(link).status_code == 200 and game.guests.get(name="Ben").state == state
    assert YouPlay in answer(ben, "join")


def test_a_host_with_no_seat_can_unsubscribe_and_come_back():
    open_game()
    ann.reply("resign")
    ben.reply("join")
    cat.reply("join")
    assert HostPaused in answer(ann, "pause") and ann.reply("unsubscribe") is None
    had = len(ann.mails)
    bounce(ben.last)
    assert len(ann.mails) == had and HostResumed in answer(ann, "resume")


def test_a_complaint_covers_every_game_and_stalls_none(party):
    lobby = open_game(zoe, friends=(ben, cat))
    cat.reply("join")
    had = len(ben.mails)
    complain(ben)
    assert list(seats(lobby).values()) == ["Zoe", "Cat"] and party.ben.player.absence == "unsubscribed"
    party.ann.reply(SOLVE, to=party.ann.mails[0])
    open_game(dev, friends=(ben,))
    ben.send(request(ben))
    assert party.row.ended and len(ben.mails) == had


def test_a_complaint_about_a_forged_request_closes_it():
    ann.send(request())
    complain(ann)
    assert Game.objects.get().lobby.closed and recipients() == [ann.address]
