"""Mail, page and API pass the same checks, in a lobby and in play."""

import pytest

from games.messages import dispatch as m
from games.messages.gameplay import TooManyNames
from games.models import ChatMessage, Person, Player
from games.orders import kinds as o
from games.services.dispatch import from_address, from_guest, from_seat
from games.services.gameplay.handlers import Origin
from tests.helpers import Inbox


def by_mail(detective, typed):
    detective.reply(typed)
    return detective.row.play.refusal


def by_page(detective, typed):
    return from_seat(detective.player, typed, Origin("web", as_of=10**6)).snag


def by_api(detective, typed):
    return from_seat(detective.player, typed, Origin("api")).snag


every_way = pytest.mark.parametrize("send", [by_mail, by_page, by_api])


@every_way
def test_a_banned_person_does_nothing(party, send):
    Person.objects.filter(addresses__email=party.ann.address).update(banned=True)
    for typed in ("say hello", "call me Boss", "dispute unfair", "pause", "library, suggest plum with the rope"):
        assert send(party.ann, typed) == (None if send is by_mail else m.SenderIsBanned())  # their mail is ignored
    assert not ChatMessage.objects.exists() and not party.events("moved") and not party.row.disputes.exists()


@every_way
def test_a_muted_player_neither_talks_nor_renames_but_plays(party, send):
    Player.objects.filter(id=party.ann.id).update(muted=True)
    assert send(party.ann, "say hello") == m.SenderIsMuted(renaming=False)
    assert send(party.ann, "call me Rude") == m.SenderIsMuted(renaming=True)
    assert send(party.ann, "library, suggest plum with the rope") is None and party.events("suggested")


@every_way
def test_only_the_host_has_the_hosts_powers(party, send):
    assert send(party.ben, "pause") == m.OnlyTheHost()
    assert send(party.ann, "pause") is None


def test_a_daily_limit_counts_every_way_in(party):
    ways = [by_mail, by_page, by_api] * 2
    snags = [send(party.ben, f"call me Ben {'x' * number}") for number, send in enumerate(ways, 1)]
    assert snags == [None] * 5 + [TooManyNames(5)]


def test_a_ticket_counts_once(party):
    origin = Origin("web", ticket="one")
    assert [from_seat(party.ben.player, "say hello", origin).snag for _ in range(2)] == [None, m.SentTwice()]
    assert ChatMessage.objects.count() == 1


def test_a_host_without_a_seat_is_checked_too(party):
    host = party.row.host
    Person.objects.filter(id=host.person_id).update(banned=True)
    assert from_address(party.row.host, party.id, [o.Pause(True)], Origin("web")).snag == m.SenderIsBanned()
    assert from_address(party.ben.player.address, party.id, [o.Pause(True)], Origin("web")).snag == m.OnlyTheHost()


def test_a_lobby_has_the_same_checks(db, clock):
    ann, ben = Inbox("Ann"), Inbox("Ben")
    ann.send(ann.compose(f"new game\ninvite {ben.address}\ninvite cat@example.com"))
    ann.reply("confirm")
    guest = ben.row.game.guests.get(address__email=ben.address)
    assert isinstance(from_guest(guest, [o.Start()], Origin("web")).snag, m.OnlyTheHost)
    Person.objects.filter(addresses__email=ben.address).update(banned=True)
    assert from_guest(guest, [o.Join()], Origin("web")).snag == m.SenderIsBanned()
