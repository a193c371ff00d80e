from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse

from games.messages import rounds as m
from games.messages.notices import Purpose
from games.models import Clock, Hold, Mail
from games.play.live_game import LiveGame, SeatControl
from games.play.loop import advance
from games.play.messages import StandInFinished
from games.play.plans import stood_since
from games.play.prompts import AskAfterStanding, AskToAccuse, AskToGoAhead
from games.play.rounds import release
from games.play.simulate import seed_for
from games.rules import SetupError, choose_options, load_edition, new_game
from games.rules.setup_messages import RoundsClash
from games.services.gameplay import holds
from games.services.gameplay.deal import Entrant
from games.services.gameplay.transaction import locked_game
from games.services.moderation.remedies.pace import StandInNow
from games.services.moderation.remedies.rewind import Rewind
from tests.admin.moderators import decide, moderator
from tests.helpers import NAMES, Inbox, pass_time, person, start_party

MORNING = datetime(2027, 1, 4, 9, tzinfo=UTC)
SEATS = ("scarlet", "mustard", "white")
TURNS = {
    "ann": "Hall, Plum with the knife",
    "ben": "Dining room, Peacock with the knife",
    "cat": "Ballroom, Plum with the rope",
    "dev": "Ballroom, Plum with the pipe",
}


@pytest.fixture
def clock(db, time_machine):
    time_machine.move_to(MORNING, tick=False)
    return time_machine


@pytest.fixture
def party(clock):
    return start_party("rounds=on")


def send(party, *names):
    for name in names:
        getattr(party, name).reply(TURNS[name])


def closings():
    return {(clock.due_at.day, clock.due_at.hour) for clock in Clock.objects.filter(kind=Clock.Kind.ROUND)}


def test_a_round_plays_in_seat_order_once_all_orders_are_in_and_each_gets_one_mail(party):
    send(party, "dev", "ann", "cat")
    assert not party.events("suggested")
    send(party, "ben")
    assert [event.seat for event in party.events("suggested")] == ["scarlet", "mustard", "white", "green"]
    assert len(party.events("shown")) == 4 and [len(each.mails) for each in party.detectives] == [2] * 4
    assert all("After that" in each.reads and each.row.play.clocks for each in party.detectives)


def test_it_closes_when_everyone_has_had_seven_waking_hours_and_a_stand_in_plays(party, clock):
    assert closings() == {(4, 21)}
    send(party, "ann", "ben", "cat")
    pass_time(clock, hours=11, minutes=59)
    assert party.table.turn.number == 1
    pass_time(clock, minutes=1)
    assert party.table.turn.number == 5 and party.dev.was_told(m.MissedTheRound)
    assert not party.ann.was_told(m.MissedTheRound) and closings() == {(5, 14)}


def test_a_far_time_zone_puts_off_the_closing_and_cancelling_does_not(party, clock):
    send(party, "ann")
    pass_time(clock, hours=11)
    party.ann.reply("cancel")
    assert closings() == {(4, 21)} and Clock.objects.count() == 4
    party.ben.reply("timezone America/Los_Angeles")
    assert closings() == {(5, 14)}


def test_daily_rounds_close_in_the_evening_and_none_closes_without_deadlines(clock):
    clock.move_to(MORNING.replace(hour=20), tick=False)
    start_party("rounds=daily")
    assert closings() == {(5, 21)}
    untimed = start_party("rounds=on", "pace=none")
    assert {each.due_at for each in untimed.row.clocks.all()} == {None}


def test_two_silent_days_make_a_person_absent_and_a_pause_counts_for_nothing(party, clock):
    party.ann.reply("pause")
    pass_time(clock, days=3)
    party.ann.reply("resume")
    assert party.table.turn.number == 1
    pass_time(clock, hours=40)
    assert not party.dev.player.absence
    party.ann.reply("status")
    pass_time(clock, hours=14)
    assert party.dev.player.absence and party.dev.was_told(m.SilentForRounds) and not party.ann.player.absence


def test_a_suggestion_that_stands_stops_the_round_for_its_maker_alone_to_accuse(party):
    party.ann.reply("Library, Plum with the knife, done")
    send(party, "ben", "cat", "dev")
    assert party.ann.view.step == "close" and party.table.turn.number == 1
    assert party.ben.was_told(AskAfterStanding)
    party.ben.reply("accuse Plum with the knife in the library")
    assert party.ben.was_told(AskToAccuse)
    party.ben.reply("confirm")
    assert not party.table.over
    party.ann.reply("accuse")
    assert party.row.winner == "scarlet"


def test_done_may_bring_the_next_round_s_orders_which_opens_from_the_next_seat(party):
    party.ann.reply("Library, Plum with the rope")
    send(party, "ben", "cat", "dev")
    party.ann.reply("Done. Hall, Plum with the knife. After that the Study, Green with the pipe")
    assert party.table.turn.seat == "mustard" and party.ann.player.seat.plan["later"]
    assert {clock.seat.suspect for clock in Clock.objects.all()} == {"mustard", "white", "green"}


def test_a_stand_in_s_suggestion_that_stands_is_left_for_its_player_to_accuse():
    halted = 0
    for number in range(10):
        game = new_game(load_edition("classic"), choose_options(preset="one_week"), SEATS, seed_for(3, number))
        live = LiveGame(game, dict.fromkeys(SEATS, SeatControl()))
        for _ in range(15):
            live = advance(release(live), 100)
            if stood := stood_since(live.game.events, 0):
                halted += 1
                assert live.view(stood.seat).step == "close"
                break
    assert halted


def test_a_hold_on_one_seat_keeps_the_round_open_until_it_ends(party, clock):
    with locked_game(party.id) as locked:
        holds.hold(locked, Hold.Reason.DISPUTE, locked.roster.seats["green"], MORNING + timedelta(days=1))
    pass_time(clock, hours=35)
    assert party.table.turn.number == 1
    pass_time(clock, hours=1)
    assert party.table.turn.number > 1


def test_a_resigned_seat_is_not_waited_for_and_whoever_takes_it_over_is_asked(party):
    send(party, "ann", "ben", "cat")
    party.dev.reply("resign")
    party.dev.reply("yes")
    assert party.table.turn.number > 1
    party.ann.reply("replace green with Zoe <zoe@example.com>")
    zoe = Inbox("Zoe")
    zoe.reply("yes")
    assert zoe.row.purpose == Purpose.OPENING and zoe.row.play.clocks and len(closings()) == 1


def test_a_second_turn_carries_over_unless_it_names_a_card_just_shown(party):
    party.ann.reply("Hall, Green with the knife. After that the Hall or the Study, Plum with the knife")
    party.ben.reply("Dining room, White with the knife. After that the Lounge, Plum with the rope")
    send(party, "cat", "dev")
    assert party.ann.was_told(AskToGoAhead) and party.ben.row.play.plan and not party.ben.row.play.clocks


def test_the_stand_in_finishes_what_a_plan_leaves_open(party):
    party.ann.reply("go to the hall")
    send(party, "ben", "cat", "dev")
    assert party.events("suggested")[0].cards[2] == "hall" and party.ann.was_told(StandInFinished)


@pytest.mark.parametrize(("typed", "card"), [("prefer hall, pipe", "hall"), ("I'd rather show the pipe", "pipe")])
def test_the_card_that_a_player_would_rather_show_is_shown(party, typed, card):
    party.ben.reply("prefer rope")
    assert party.ben.was_told(m.PreferNotHeld)
    party.ben.reply(typed)
    party.ann.reply("Hall, Mustard with the pipe")
    send(party, "ben", "cat", "dev")
    assert party.events("shown")[0].card == card


def test_partners_bots_and_the_absent_are_not_waited_for(clock):
    people = [person(NAMES[0], "scarlet"), person(NAMES[1], "scarlet"), person(NAMES[2]), Entrant(bot="easy")]
    party = start_party("rounds=on", entrants=people, tokens={"scarlet": "P17"}, dice=[[5]])
    party.cat.reply("away")
    party.ben.reply(TURNS["ann"])
    assert party.table.turn.number == 4 and party.ann.row.purpose == Purpose.TURN


def test_a_moderator_can_close_a_round_and_after_a_rewind_everyone_is_asked_afresh(party):
    user = moderator("Mo")
    send(party, "ann", "ben")
    decide(user, party, StandInNow())
    assert party.table.turn.number == 5 and not party.dev.player.silence
    decide(user, party, Rewind(2))
    assert party.table.turn.number == 2 and Clock.objects.filter(kind=Clock.Kind.ROUND).count() == 4


def test_a_slow_game_s_host_is_told_once_and_can_switch(clock):
    party = start_party()
    for _ in range(5):
        pass_time(clock, days=1)
        for detective in party.detectives:
            detective.reply("back")
    (notice,) = [mail for mail in Mail.objects.filter(kind=Purpose.TO_HOST) if isinstance(mail.notice, m.GameIsSlow)]
    assert notice.address.email == party.ann.address
    party.ben.reply("rounds on")
    assert not party.row.house_rules.in_rounds
    party.ann.reply("rounds on")
    assert party.cat.was_told(m.RoundsSwitched) and not party.table.debts and party.cat.view.between_rounds
    party.ann.reply("rounds off")
    assert [clock.kind for clock in Clock.objects.all()] == [Clock.Kind.TURN]


def test_the_host_s_page_switches_too(clock, client):
    party = start_party()
    page = reverse("host", args=[party.ann.player.link_key])
    assert 'value="rounds-on"' in client.get(page).content.decode()
    client.post(page, {"do": "rounds-on", "ticket": "a" * 26})
    assert party.row.house_rules.in_rounds and 'value="rounds-off"' in client.get(page).content.decode()


@pytest.mark.parametrize("rule", ["accuse_after_disproof=true", "movement=nine_moves"])
def test_rules_that_cannot_be_played_in_rounds_are_refused_with_the_reason(clock, rule):
    with pytest.raises(SetupError) as refusal:
        choose_options([rule], "one_week")
    party = start_party(rule)
    party.ann.reply("rounds on")
    assert party.ann.was_told(RoundsClash) == refusal.value.reason
