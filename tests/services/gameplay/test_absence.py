"""Only a player's own wish ends an absence, and no game waits for ever."""

from datetime import date

import pytest

from games.messages import gameplay as m
from games.models import Event
from tests.helpers import pass_time, start_party

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("leaving", "still"), [("away", m.StillAway), ("unsubscribe", m.StillUnsubscribed)])
def test_nothing_but_play_or_back_ends_an_absence(party, leaving, still):
    party.cat.reply(leaving)
    absence = party.cat.player.absence
    for typed in ("say Off skiing, see you on the 3rd", "mark ben has rope", "timezone tokyo", "status", "cancel"):
        party.cat.reply(typed)
        assert party.cat.player.absence == absence and party.cat.was_told(still), typed
    party.cat.reply("erase me")
    assert party.cat.player.absence == absence
    party.cat.reply("ballroom, suggest plum with the rope")
    assert party.cat.player.present and party.cat.was_told(m.WelcomeBack)


def test_no_date_restarts_the_mail_of_someone_who_has_unsubscribed(party, clock):
    party.cat.reply("away until 6 january")
    party.cat.reply("unsubscribe")
    party.cat.reply("away until 7 january")
    mails = len(party.cat.mails)
    pass_time(clock, days=4)
    assert party.cat.player.absence == "unsubscribed" and len(party.cat.mails) == mails


def test_next_week_is_from_monday_to_sunday_and_play_meanwhile_keeps_it(db, clock):
    party = start_party("pace=none")
    pass_time(clock, days=4)  # Friday
    party.ann.reply("I'm away next week")
    assert party.ann.was_told(m.YouWillBeAway) == m.YouWillBeAway(date(2027, 1, 11), date(2027, 1, 18))
    party.ann.reply("library, suggest plum with the pipe")
    pass_time(clock, days=2, hours=14)
    assert party.ann.player.present
    pass_time(clock, hours=2)
    assert party.ann.player.absence == "away"
    pass_time(clock, days=7, hours=6)
    assert party.ann.player.absence == "away"
    pass_time(clock, hours=2)
    assert party.ann.player.present and party.ann.was_told(m.WelcomeBack)


def test_back_calls_off_an_absence_that_has_not_begun(party, clock):
    party.cat.reply("away from 5 january to 9 january")
    party.cat.reply("back")
    assert party.cat.was_told(m.AbsenceCalledOff)
    pass_time(clock, hours=20)
    assert party.cat.player.present


def test_a_game_sleeps_until_a_return_three_weeks_off(party, clock):
    party.ben.reply("away until 25 january")
    for detective in (party.cat, party.dev, party.ann):
        detective.reply("away")
    pass_time(clock, days=20)
    assert party.row.status == "running" and not party.row.warned
    pass_time(clock, days=1, hours=1)
    assert party.ben.player.present and party.ben.view.step


def test_a_return_after_the_warning_saves_the_game(party, clock):
    for detective in (party.ben, party.cat, party.dev, party.ann):
        detective.reply("away")
    pass_time(clock, days=12)
    assert party.ben.was_told(m.AboutToGiveUp)
    party.ben.reply("back")
    party.ben.reply("away")
    pass_time(clock, days=10)
    assert party.row.status == "running"


def test_with_no_deadlines_a_silent_player_is_reminded_and_in_the_end_absent(db, clock):
    party = start_party("pace=none")
    party.ann.reply("library, suggest plum with the revolver")
    party.dev.reply("show revolver")
    events = Event.objects.count()
    pass_time(clock, days=7, hours=1)
    assert party.ben.row.kind == "reminder" and party.ann.was_told(m.PlayerIsSilent)
    pass_time(clock, days=20)
    assert Event.objects.count() == events
    pass_time(clock, days=1)
    assert party.ben.was_told(m.SilentTooLong) and party.table.turn.seat == "white"


def test_a_forgotten_pause_is_recalled_once_and_ends_by_itself(party, clock):
    party.ann.reply("pause")
    pass_time(clock, days=7, hours=1)
    assert party.ben.was_told(m.StillPaused)
    mails = len(party.ben.mails)
    party.cat.reply("status")
    pass_time(clock, days=20)
    assert len(party.ben.mails) == mails
    pass_time(clock, days=1)
    assert party.ben.was_told(m.PauseRanOut) and party.row.clocks.get().due_at
