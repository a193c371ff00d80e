from datetime import timedelta

import pytest
from django.utils import timezone

from games import store
from games.inbound.receive import receive
from games.messages import gameplay as m
from games.models import Clock, Event, Hold, Mail
from games.services import sweep
from games.services.clocks import heartbeat
from games.services.gameplay import holds, timeouts
from games.services.gameplay.transaction import locked_game
from tests.helpers import pass_time, person, start_party, work

pytestmark = pytest.mark.django_db


def deadline(party, suspect="scarlet", kind="turn"):
    return Clock.objects.get(game=party.id, seat__suspect=suspect, kind=kind).due_at


def kinds(detective):
    return list(Mail.objects.filter(player=detective.id).order_by("id").values_list("kind", flat=True))


def stand_in_turns(party):
    return Event.objects.filter(game=party.id, type="turn_ended", cause="stand_in").count()


@pytest.mark.parametrize(("pace", "hours"), [("week", 24), ("brisk", 4), ("relaxed", 72), ("none", None)])
def test_each_pace_gives_its_waking_hours(clock, pace, hours):
    party = start_party(f"pace={pace}")
    assert deadline(party) == (hours and timezone.now() + timedelta(hours=hours))


def test_a_first_player_who_never_answers_gets_one_reminder_and_then_a_stand_in(party, clock):
    pass_time(clock, hours=9, minutes=19)
    assert kinds(party.ann) == ["opening"]
    pass_time(clock, minutes=2)
    assert kinds(party.ann) == ["opening", "reminder"]
    pass_time(clock, hours=14, minutes=38)
    assert kinds(party.ann) == ["opening", "reminder"] and party.table.turn.seat == "scarlet"
    pass_time(clock, minutes=2)
    assert party.table.turn.seat == "mustard"
    assert "a stand-in played your turn" in party.ann.reads
    assert party.events("suggested") and not party.events("accused")


def test_under_manual_the_stand_in_only_walks(party, clock):
    party.ann.reply("manual on")
    pass_time(clock, hours=25)
    assert stand_in_turns(party) == 1 and not party.events("suggested")


def test_a_late_reply_is_stale_and_offered_for_the_next_turn(party, clock):
    turn_mail = party.ann.last
    pass_time(clock, hours=25)
    assert "Reply YES to do this on your next turn" in party.ann.reply("study, plum, knife", turn_mail)
    assert not party.ann.player.seat.plan
    party.ann.reply("yes")
    assert party.ann.player.seat.plan


def test_the_clock_runs_in_the_players_own_zone_and_quiet_hours(party, clock):
    party.ben.reply("timezone Asia/Tokyo\nquiet 23-7")
    party.ann.reply("library, done")
    assert deadline(party, "mustard") == timezone.now() + timedelta(hours=22)  # 5 tonight, 8 asleep, 9 tomorrow


def test_everyone_keeps_the_hosts_time_until_they_say_otherwise(party):
    party.ann.reply("timezone America/New_York")
    party.cat.reply("timezone Europe/Paris")
    assert [str(each.player.zone) for each in (party.ben, party.cat)] == ["America/New_York", "Europe/Paris"]


def test_quiet_hours_are_limited_and_never_bring_a_deadline_forward(party):
    before = deadline(party)
    assert "14 hours at most" in party.ann.reply("quiet 18-9")
    party.ann.reply("quiet 2-3")
    assert deadline(party) == before


def test_partners_have_until_the_last_of_their_deadlines(db, clock):
    tokyo = person("Zoe", "scarlet")
    tokyo.address.person.time_zone = "Asia/Tokyo"
    tokyo.address.person.save()
    clock.shift(timedelta(hours=3))  # noon in London, 21:00 in Tokyo
    party = start_party("pace=brisk", entrants=[person("Ann", "scarlet"), tokyo, person("Ben"), person("Cat")])
    assert deadline(party) == timezone.now() + timedelta(hours=14)


def test_two_timeouts_in_a_row_make_a_player_absent_and_only_their_wish_brings_them_back(db, clock):
    party = start_party(people=2, bots=["easy"])
    party.ben.reply("auto on")
    while not party.ann.player.absence:
        pass_time(clock, hours=12)
        party.ben.reply("status")
    assert party.ann.player.timeouts == 2 and party.ann.was_told(m.NowAbsent)
    mails = len(party.ann.mails)
    turns = party.table.turn.number
    pass_time(clock, hours=25)
    assert party.table.turn.number > turns + 1 and len(party.ann.mails) == mails
    party.ann.reply("status")
    assert not party.ann.player.present and party.ann.was_told(m.StillAway)
    party.ann.reply("back")
    assert party.ann.player.present and party.ann.was_told(m.WelcomeBack)


def test_a_card_is_shown_for_its_holder_only_once_the_table_waits_and_two_waking_hours_are_up(party, clock):
    for detective, orders in ((party.ben, "dining, done"), (party.cat, "ballroom, done")):
        detective.reply(orders)
    party.ann.reply("hall, plum with the pipe")
    pass_time(clock, hours=3)
    assert party.ben.view.owed
    party.dev.reply("ballroom, done")
    assert party.ann.view.step == "move" and party.ann.view.seen
    assert not party.ben.player.timeouts


@pytest.mark.parametrize(("manual", "hours"), [(False, 2), (True, 24)])
def test_the_table_waits_for_a_card(party, clock, manual, hours):
    party.ben.reply(f"manual {'on' if manual else 'off'}\ndining, done")
    party.cat.reply("ballroom, done")
    party.dev.reply("ballroom, done")
    party.ann.reply("hall, plum with the pipe")
    pass_time(clock, hours=hours, minutes=-1)
    assert not party.ann.view.step
    pass_time(clock, minutes=2)
    assert party.ann.view.step == "move"


def test_a_silent_holder_under_accuse_after_disproof_has_a_full_clock(db, clock):
    party = start_party("accuse_after_disproof=true")
    party.ann.reply("hall, plum with the pipe")
    pass_time(clock, hours=23)
    assert not party.ann.view.step and kinds(party.ben)[-2:] == ["owed", "reminder"]
    pass_time(clock, hours=2)
    assert party.ann.view.step == "close" and kinds(party.ann)[-1] == "turn"


def test_a_seat_that_accuses_wrongly_and_vanishes_holds_nobody_up(party):
    party.ann.reply("accuse green knife library confirm")
    mails = len(party.ann.mails)
    party.ben.reply("dining, plum with the rope")
    assert party.ben.view.seen == {"rope": "scarlet"} and len(party.ann.mails) == mails


def test_when_the_only_person_is_out_the_bots_finish_at_once(db, clock):
    party = start_party(
        people=1, bots=["easy", "easy"], envelope=["plum", "knife", "library"], hands={"white": ["green"]}
    )
    party.ann.reply("auto off\naccuse green knife library confirm")
    if not party.table.out:
        party.ann.reply("confirm")
    pass_time(clock, seconds=1)
    assert party.row.winner in ("mustard", "white") and kinds(party.ann)[-1] == "ending"


def test_when_everyone_vanishes_the_mail_stops_and_the_game_ends_unsolved(party, clock):
    pass_time(clock, days=12)
    assert party.row.asleep_since and not Clock.objects.exists()
    mails, events = Mail.objects.count(), Event.objects.count()
    pass_time(clock, seconds=(party.row.asleep_since + timedelta(days=14) - timezone.now()).total_seconds() - 60)
    assert (Mail.objects.count(), Event.objects.count()) == (mails + 4, events)
    assert all(detective.was_told(m.AboutToGiveUp) for detective in party.detectives)
    pass_time(clock, minutes=2)
    assert party.table.ending == "asleep" and party.row.wake_at is None
    assert [kinds(detective)[-1] for detective in party.detectives] == ["ending"] * 4


def test_when_everyone_is_away_the_game_sleeps_until_the_first_date(party, clock):
    for detective, day in ((party.ben, 12), (party.cat, 10), (party.dev, 12), (party.ann, 11)):
        detective.reply(f"away until {day} january")
        assert detective.was_told(m.YouAreAway).until.day == day
    events = Event.objects.count()
    pass_time(clock, days=5, hours=22)
    assert Event.objects.count() == events
    pass_time(clock, hours=2)
    assert party.cat.player.present and party.cat.view.step and not party.row.asleep_since
    assert not party.ann.player.present


def test_nobody_is_timed_out_by_workers_that_were_down_for_thirty_hours(party, clock):
    pass_time(clock, hours=1)
    clock.shift(timedelta(hours=30))
    sweep.wake_game(party.id)  # a task from before the outage may run ahead of the first sweep
    sweep.sweep()
    pass_time(clock, minutes=1)
    assert not stand_in_turns(party) and kinds(party.ann) == ["opening"]
    assert deadline(party) == timezone.now() + timedelta(hours=23, minutes=-1)  # 13 waking hours were left


def test_an_outage_that_is_recorded_while_a_game_wakes_times_nobody_out(party, clock, monkeypatch):
    pass_time(clock, hours=1)
    clock.shift(timedelta(days=2))
    read = store.roster

    def read_just_before_the_sweep(row):
        roster = read(row)
        heartbeat.beat(heartbeat.SWEEP, timezone.now())
        return roster

    monkeypatch.setattr(store, "roster", read_just_before_the_sweep)
    timeouts.wake(party.id)
    assert not stand_in_turns(party)


def test_a_reply_that_arrived_before_the_deadline_counts_though_it_is_handled_after(party, clock):
    pass_time(clock, hours=23, minutes=59)
    reply = party.ann.draft("library, plum with the rope")
    receive(reply.as_bytes(), party.ann.address, reply["To"])
    clock.shift(timedelta(minutes=2))
    timeouts.wake(party.id)
    work()
    assert not stand_in_turns(party) and party.events("suggested")[0].cards == ("plum", "rope", "library")


def test_nobody_is_timed_out_while_collecting_mail_fails(party, clock, settings):
    settings.IMAP_URL = "imaps://mail.example"
    heartbeat.beat(heartbeat.COLLECT, timezone.now())
    pass_time(clock, hours=48)
    assert not stand_in_turns(party)
    heartbeat.beat(heartbeat.COLLECT, timezone.now())
    work()
    assert deadline(party) == timezone.now() + timedelta(hours=24)


def test_a_pause_with_three_hours_left_resumes_with_three(party, clock):
    pass_time(clock, hours=11)
    with locked_game(party.id) as locked:
        holds.hold(locked, Hold.Reason.HOST)
        holds.hold(locked, Hold.Reason.MODERATOR)
    assert "paused" in party.ann.reply("library, done") and party.ann.view.step == "move"
    for reason in (Hold.Reason.HOST, Hold.Reason.MODERATOR):
        assert deadline(party) is None
        pass_time(clock, days=2, hours=8)
        with locked_game(party.id) as locked:
            holds.lift(locked, reason)
    assert timezone.now().hour == 12 and deadline(party) == timezone.now() + timedelta(hours=3)


def test_a_clock_starts_when_its_mail_is_handed_over(party, clock, mail_server):
    mail_server.down = True
    party.ann.reply("library, done")
    pass_time(clock, hours=26)
    assert deadline(party, "mustard") is None and party.ben.player.present
    mail_server.down = False
    pass_time(clock, hours=1)
    assert deadline(party, "mustard") == Mail.objects.filter(player=party.ben.id).last().sent + timedelta(hours=24)


def test_skipping_ahead_lets_the_next_deadline_pass(party):
    timeouts.skip_ahead(party.id)
    assert stand_in_turns(party) == 1
