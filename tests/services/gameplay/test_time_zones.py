"""Whose deadlines a time zone or quiet hours can move."""

from games.messages.gameplay import ForThisSeatOnly, TableZoneSet
from games.services import dispatch
from games.services.gameplay.handlers import Origin
from tests.helpers import start_party

SETTINGS = "timezone tokyo\nquiet 1:00-5:00"


def hours(detective):
    return detective.player.zone.key, detective.player.quiet_hours


def test_a_link_sets_them_for_its_seat_and_a_reply_for_every_game(party):
    first, other = party.ann.last, start_party()
    usual = hours(other.ann)
    answer = dispatch.from_seat(party.ann.player, SETTINGS, Origin("api"))
    assert ForThisSeatOnly() in answer.update.remarks
    assert hours(party.ann) == ("Asia/Tokyo", (60, 300)) and hours(other.ann) == hours(party.ben) == usual
    party.ann.reply("timezone paris\nquiet 2:00-6:00", to=first)
    assert hours(party.ann) == hours(other.ann) == ("Europe/Paris", (120, 360))


def test_the_hosts_zone_moves_only_the_table_that_is_told(party):
    first = party.ann.last
    party.cat.reply("timezone chicago")
    other = start_party()
    had = len(party.cat.mails)
    party.ann.reply("timezone tokyo", to=first)
    assert party.ben.was_told(TableZoneSet) and len(party.cat.mails) == had
    zones = [player.player.zone.key for player in (party.ben, party.cat, other.ben)]
    assert zones == ["Asia/Tokyo", "America/Chicago", "Europe/London"]
    assert start_party().ben.player.zone.key == "Asia/Tokyo"
