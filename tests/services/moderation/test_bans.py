import pytest

from games.messages import deeds
from games.messages import remedies as r
from games.messages.lobby import HostGone
from games.messages.moderation_notices import BanDecided
from games.models import ChatMessage, Game, Hold
from games.models.moderation import Dispute
from games.services.accounts.people import address_for
from games.services.moderation import bans
from games.services.moderation.remedies.pace import Annul
from tests.admin.moderators import decide, moderator
from tests.helpers import Inbox, pass_time, person, start_party, work


@pytest.fixture
def mo(db, clock):
    return moderator()


def ban(mo, email, banned=True):
    bans.set_banned(mo, address_for(email).person, banned, "Abuse.")
    work()


def is_banned(email):
    return address_for(email).person.banned


def test_a_ban_takes_every_running_seat_under_any_spelling(party, mo):
    other = start_party(entrants=[person("Ann"), person("Ben", address="ben+2@example.com"), person("Cat")])
    assert bans.terms(party.ben.player.person).effects == (r.WouldLeaveGame("Sunday game"),) * 2
    ban(mo, "ben@example.com")
    assert (party.ben.player.left, other.ben.player.left) == ("removed", "removed")
    assert party.ben.was_told(BanDecided)


def test_it_covers_spellings_known_and_new_until_it_is_lifted_and_nobody_else(mo):
    known, others = "rudy.x+a@gmail.com", ["rudyx@hotmail.com", "rudyxx@gmail.com"]
    assert not any(map(is_banned, [known, *others]))
    ban(mo, "rudyx@gmail.com")
    assert is_banned(known) and is_banned("Ru.dyX+new@googlemail.com")
    assert not any(map(is_banned, others))
    ban(mo, known, banned=False)
    assert not any(map(is_banned, ["rudyx@gmail.com", "ru.dyx+new@googlemail.com", "rudyx+newer@gmail.com"]))


def test_a_finished_game_takes_nothing_from_them_and_sends_them_nothing(party, mo, client):
    party.ann.reply("accuse plum with the knife in the library, confirm")
    ban(mo, "ben@example.com")
    key, had = party.ben.player.link_key, len(party.ben.mails)
    assert client.post(f"/play/{key}/dispute/", {"text": "Let me in."}).status_code == 422
    party.ben.reply("say hello", to=party.ben.mails[0])
    decide(mo, party, Annul())
    assert not Dispute.objects.exists() and not ChatMessage.objects.filter(channel="say").exists()
    assert len(party.ben.mails) == had


def open_lobby(host, *guests):
    host.send(host.compose(f"new game with {', '.join(guest.address for guest in guests)}"))
    host.reply("confirm")
    return Game.objects.get(host__email=host.address)


def test_their_lobby_is_called_off_its_guests_are_told_and_they_cannot_host_again(mo, clock):
    rudy, ann, ben = Inbox("Rudy"), Inbox("Ann"), Inbox("Ben")
    game = open_lobby(rudy, ann, ben)
    ann.reply("join")
    assert bans.terms(game.host.person).effects == (r.WouldLeaveLobby(game.title, hosted=True),)
    ban(mo, rudy.address)
    pass_time(clock, days=8)
    assert ann.was_told(HostGone) and rudy.was_told(BanDecided)
    again = Inbox("Rudy", "rudy+2@example.com")
    again.send(again.compose("new game with cat@example.com"))
    assert Game.objects.count() == 1 and not again.mails


def test_anothers_lobby_does_not_wait_for_them(mo):
    ann, ben, cat, rudy = map(Inbox, ("Ann", "Ben", "Cat", "Rudy"))
    game = open_lobby(ann, ben, cat, rudy)
    ben.reply("join")
    cat.reply("join")
    ban(mo, rudy.address)
    assert sorted(game.players.values_list("name", flat=True)) == ["Ann", "Ben", "Cat"]


def test_the_pause_and_the_offers_of_a_host_with_no_seat_end(party, mo):
    host = address_for("rudy@example.com")
    Game.objects.update(host=host)
    Hold.objects.create(game=party.row, reason=Hold.Reason.HOST)
    offer = party.row.handovers.create(seat=party.ben.player.seat, kind="replace", address=address_for("z@example.com"))
    ban(mo, host.email)
    offer.refresh_from_db()
    assert offer.state == "lapsed" and party.cat.was_told(deeds.ToBan)
    party.ann.reply("hall, done")
    assert party.table.turn.number == 2
