"""A lobby shows the truth, and every slip can be undone."""

import pytest

from games.messages import lobby as say
from games.messages.accounts import CannotBeInvited
from games.messages.dispatch import OnlyTheHost
from games.messages.hosting import HostedGameEnded
from games.messages.lobby_notices import Invitation
from games.messages.lobby_orders import YouPlay
from games.models import Address, Person
from games.rules.referee import call_off
from games.services.gameplay.transaction import locked_game
from games.services.lobby.departures import leave_lobbies
from tests.friends import Inbox, ann, answer, ben, cat, dev, link_in, open_game, post, seats, sign_in, words, zoe
from tests.helpers import words_of, work

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.mark.parametrize("who", ["cat", "Cat from the game", "cat@example.com", '"Cat"'])
def test_removing_the_last_guest_awaited_deals(who):
    game = open_game()
    ben.reply("join")
    ann.reply(f"remove {who}")
    assert list(seats(game).values()) == ["Ann", "Ben"]


def test_so_it_does_on_the_page(client):
    game = open_game()
    ben.reply("join")
    post(client, link_in(ann, "lobby"), do=f"remove {game.guests.get(name='Cat').id}")
    assert list(seats(game).values()) == ["Ann", "Ben"]


def test_only_the_host_removes_and_only_someone_who_is_named_beyond_doubt():
    game = open_game(
        friends=(ben, Inbox("Jo Li", "li@example.com"), Inbox("Jo Roy", "roy@example.com")), body="with a bot"
    )
    ben.reply("join as plum")
    for writer, typed, refusal in (
        (ben, "remove jo li", OnlyTheHost),
        (ann, "remove jo", say.SeveralGuests),
        (ann, "remove max", say.NoSuchGuest),
    ):
        writer.reply(typed)
        assert writer.was_told(refusal)
    ann.reply("remove jo li\nremove plum\nremove the bot")
    assert dict(game.guests.values_list("name", "state")) == {
        "Ann": "joined", "Ben": "removed", "Jo Li": "removed", "Jo Roy": "invited"
    }  # fmt: skip


def test_a_removed_guest_is_invited_again_with_a_new_link_but_not_without_end(client):
    game = open_game()
    old = link_in(ben, "lobby")
    ben.reply("join")
    ann.reply("remove ben")
    assert "Invite again" in words(client.get(link_in(ann, "lobby")))
    post(client, link_in(ann, "lobby"), do=f"again {game.guests.get(name='Ben').id}")
    assert ben.was_told(Invitation) and client.get(old).status_code == 404
    assert YouPlay in answer(ben, "join")
    for _ in range(2):
        ann.reply("remove ben")
        ann.reply("invite ben@example.com")
    assert ann.was_told(CannotBeInvited)


def test_removing_earns_no_second_invitation_to_someone_who_said_no():
    open_game(friends=(ben, cat, dev))
    ben.reply("no")
    ann.reply("remove ben")
    assert ann.was_told(say.OffTheListAlready)
    ann.reply("remove cat")
    cat.reply("unsubscribe")
    ann.reply("invite cat@example.com")
    assert ann.was_told(say.InvitedAlready)


def test_the_last_friend_who_finds_the_table_full_holds_nobody_up():
    game = open_game(subject="new duel game")
    ben.reply("join")
    cat.reply("join")
    assert list(seats(game).values()) == ["Ann", "Ben"] and cat.was_told(say.NoSeatLeft)


def test_whoever_found_it_full_hears_of_a_seat_that_comes_free():
    game = open_game(friends=(ben, cat, dev), subject="new duel game")
    for friend, typed in ((ben, "join"), (cat, "join"), (dev, "status"), (ben, "no"), (dev, "no")):
        friend.reply(typed)
    assert cat.was_told(say.SeatCameFree)
    cat.reply("join")
    assert list(seats(game).values()) == ["Ann", "Cat"]


@pytest.mark.parametrize("parting", ["join as plum", "no"])
def test_nobody_gains_or_loses_a_partner_unawares(parting):
    open_game(friends=(ben, cat, dev))
    ben.reply("join")
    cat.reply("join with ben")
    assert len(ben.was_told(say.PartnersNow).partners) == 1
    cat.reply(parting)
    assert ben.was_told(say.PartnersNow).partners == ()


def test_someone_who_has_yet_to_confirm_is_seen_waited_for_and_told(client):
    game = open_game(friends=(ben,))
    post(client, link_in(ann, "join"), name="Zoe", email=zoe.address)
    assert "Zoe Has yet to confirm" in words(client.get(link_in(ann, "lobby")))
    assert "Zoe" not in words(client.get(link_in(ben, "lobby")))
    ben.reply("join")
    assert not seats(game) and ann.was_told(say.EveryoneAnswered) and ann.was_told(say.YetToConfirm)
    ann.reply("start")
    assert zoe.was_told(say.BeganWithoutYou) and any("began without Zoe" in words_of(mail) for mail in ann.mails)


def test_the_shared_link_promises_no_mail_that_is_not_sent(client):
    open_game(friends=(ben, cat, dev))
    shared = link_in(ann, "join")
    ann.reply("remove ben")
    assert "Check your mail" in words(post(client, shared, name="Ben", email=ben.address))
    assert ben.was_told(say.AskToBeInvitedAgain)
    cat.reply("unsubscribe")
    assert "cannot be sent" in words(post(client, shared, name="Cat", email=cat.address))
    pages = [words(post(client, shared, name="Zoe", email=zoe.address)) for _ in range(4)]
    assert ["Check your mail" in page for page in pages] == [True, True, True, False] and len(zoe.mails) == 3


def test_the_name_typed_at_the_shared_link_counts_once_its_owner_confirms(client):
    game = open_game()
    post(client, link_in(ann, "join"), name="Benny", email=ben.address)
    assert game.guests.get(address__email=ben.address).name == "Ben"
    ben.reply("confirm")
    assert game.guests.get(address__email=ben.address).name == "Benny"


def test_a_browser_that_is_signed_in_seats_a_newcomer_and_renames_nobody():
    game, phone = open_game(), sign_in(ann)
    shared = link_in(ann, "join")
    assert "for somebody else" in words(phone.get(shared))
    post(phone, shared, name="Zoe", email=zoe.address)
    post(phone, shared, name="Max", email=ann.address)
    zoe.reply("confirm")
    assert [guest.name for guest in game.guests.filter(state="joined").order_by("id")] == ["Ann", "Zoe"]


def test_a_name_before_a_comma_may_be_another_guest():
    game = open_game()
    assert "another guest" in ann.reply("invite Bob, cleo@example.com") and game.guests.count() == 3
    assert "I have invited Zoe" in ann.reply("invite Zoe, zoe@example.com")


def test_a_banned_hosts_lobby_is_off_and_only_its_guests_hear():
    game = open_game()
    ben.reply("join")
    had = len(ann.mails)
    Person.objects.filter(name="Ann").update(banned=True)
    leave_lobbies(Address.objects.get(email=ann.address))
    work()
    game.refresh_from_db()
    assert game.lobby.closed and ben.was_told(say.HostGone) and len(ann.mails) == had


def test_a_host_with_no_seat_hears_of_the_end_and_finds_the_game():
    game = open_game()
    ann.reply("resign")
    ben.reply("join")
    cat.reply("join")
    with locked_game(game.id) as locked:
        locked.live = locked.live.after(call_off(locked.live.game, "asleep"), "clock")
    work()
    assert ann.was_told(HostedGameEnded)
    assert "Finished Won 0 of 0 Ann&#x27;s game With" in words(sign_in(ann).get("/games/"))
