import pytest

from games.messages.rematch import InRematchAlready, RematchJoined, RematchNeedsHost, RematchOpened, RematchTooSoon
from games.models import Game
from games.rules.referee import call_off
from games.services import dispatch
from games.services.gameplay.handlers import Origin
from games.services.gameplay.transaction import locked_game
from games.services.lobby.transaction import LockedLobby
from tests.friends import SOLVE, answer, ben, newest, open_game, seats
from tests.helpers import start_party, work


@pytest.fixture
def finished(db, clock):
    party = start_party("pace=brisk")
    party.ann.reply(SOLVE)
    return party


def test_the_same_table_plays_the_same_way_with_another_scarlet(finished):
    finished.cat.reply("rematch")
    assert "Cat invites you to a rematch" in finished.ben.last["Subject"]
    for friend in (finished.ann, finished.ben, finished.dev):
        friend.reply("join")
    again = newest()
    assert seats(again) == {"scarlet": "Ben", "mustard": "Cat", "white": "Dev", "green": "Ann"}
    assert (again.title, again.options, again.host.email) == ("Sunday game #2", {"pace": "brisk"}, finished.cat.address)


def test_two_who_ask_get_one_rematch(finished):
    ending = finished.ben.last
    finished.ann.reply("rematch")
    assert RematchJoined in answer(finished.ben, "rematch", to=ending)
    assert InRematchAlready in answer(finished.ben, "rematch", to=ending) and Game.objects.count() == 2


def test_whoever_unsubscribed_is_not_invited(finished):
    finished.ben.reply("unsubscribe")
    had = len(finished.ben.mails)
    finished.ann.reply("rematch")
    assert len(finished.ben.mails) == had and newest().guests.get(suspect="scarlet").name == "Cat"


def test_a_fresh_mail_gets_the_ending_to_reply_to(finished):
    assert "Reply to this one" in finished.ann.send(finished.ann.compose("rematch"))
    assert RematchOpened in answer(finished.ann, "rematch")


def test_against_bots_it_begins_at_once(db, clock):
    party = start_party(people=1, bots=["easy"] * 3)
    assert RematchTooSoon in answer(party.ann, "rematch")
    party.ann.reply(SOLVE)
    party.ann.reply("rematch")
    assert list(seats(newest()).values()) == ["easy", "easy", "easy", "Ann"]


def test_only_a_listed_host_can_ask(finished, settings):
    settings.CLUE_HOSTS = [finished.ann.address]
    assert RematchNeedsHost in answer(finished.ben, "rematch") and Game.objects.count() == 1


def test_a_duels_rematch_is_a_duel(db, clock):
    game = open_game(friends=(ben,), subject="new duel game")
    ben.reply("join")
    with locked_game(game.id) as locked:
        locked.live = locked.live.after(call_off(locked.live.game, "asleep"), "clock")
    work()
    ben.reply("rematch")
    assert newest() != game and LockedLobby.of(newest()).capacity == 2


def test_asking_through_a_link_renames_nobody_elsewhere(finished):
    dispatch.from_seat(finished.ben.player, "call me Bozo\nrematch", Origin("api"))
    assert Game.objects.count() == 2 and finished.ben.player.person.name == "Ben"
