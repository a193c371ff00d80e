"""One holiday for all games. Today is Monday 4 January."""

from datetime import date

import pytest

from games.messages import person as m
from games.messages.gameplay import DateOutOfRange, StillAway, WelcomeBack
from games.models import Game, Person
from games.orders import kinds as o
from games.services.dispatch import from_seat
from games.services.gameplay.handlers import Origin
from games.services.privacy import retention
from tests.friends import ann, ben, cat, open_game
from tests.helpers import pass_time, work
from tests.services.person.tables import game, kinds_since, mail_of, reply, write


@pytest.fixture
def two(db, clock):
    """With no deadlines, and waiting for Ben, so that only a holiday makes Ann absent."""
    return [game(title, "pace=none", order=("Ben", "Ann", "Cat", "Dev")) for title in ("One", "Two")]


def away(*parties):
    return [party.ann.player.absence == "away" for party in parties]


def test_it_begins_and_ends_by_itself_in_every_game_and_in_one_that_begins_meanwhile(two, clock):
    assert reply(ann, "away 6 January to 8 January in all my games") == ["answer"]
    assert ann.was_told(m.OnHoliday) == m.OnHoliday(date(2027, 1, 6), date(2027, 1, 9))
    before = game("Before", "pace=none", order=("Ben", "Ann"))
    pass_time(clock, hours=38)
    assert away(*two, before) == [False] * 3
    pass_time(clock, hours=2)
    during = game("During", "pace=none")
    assert away(*two, before, during) == [True] * 4
    assert ann.row.kind == "opening" and ann.was_told(m.OnHoliday) and during.table.turn.seat != "scarlet"
    pass_time(clock, days=3, hours=6)
    assert away(*two, before, during) == [True] * 4
    pass_time(clock, hours=2)
    assert away(*two, before, during) == [False] * 4 and ann.was_told(WelcomeBack)
    pass_time(clock, days=32)
    retention.tidy()
    assert not Person.objects.exclude(holiday_back=None).exists()


def test_a_plain_away_offers_it_to_someone_in_several_games(two):
    one, other = two
    ann.reply("away until 9 January", mail_of(one, ann))
    assert ann.was_told(m.OfferHoliday) and away(one, other) == [True, False]
    ann.reply("yes")
    assert away(one, other) == [True, True] and not ann.was_told(StillAway)
    assert reply(ann, "back", mail_of(other, ann)) == ["answer"] and ann.was_told(m.HolidayOver)
    assert away(one, other) == [False, False]


def test_it_is_not_offered_to_someone_in_one_game_nor_taken_after_a_no(party):
    party.ben.reply("away")
    assert not ben.was_told(m.OfferHoliday)
    other = game("Other")
    cat.reply("away")
    cat.reply("no")
    assert party.cat.player.present and not other.cat.player.present


def test_playing_brings_them_back_to_that_game_alone_and_a_games_own_days_are_kept(two, clock):
    one, other = two
    ann.reply("away until 20 January", mail_of(other, ann))
    ann.reply("away for 3 days in all my games", mail_of(one, ann))
    ann.reply("dining, plum with the rope")
    pass_time(clock, days=1)
    assert away(one, other) == [False, True]
    pass_time(clock, days=5)
    assert away(one, other) == [False, True]


def test_a_shorter_absence_neither_forgets_nor_cuts_short_a_holiday(two, clock):
    one, _ = two
    ann.reply("away from 6 January to 10 January in all my games", mail_of(one, ann))
    ann.reply("away until 7 January")
    ann.reply("back")  # from that absence
    ann.reply("away until 7 January")
    pass_time(clock, days=5)
    assert away(*two) == [True, True]
    pass_time(clock, days=3)
    assert away(*two) == [False, False]


def test_a_seats_link_can_neither_book_nor_end_it(two):
    one, other = two

    def by_link(order):
        question = one.row.questions.filter(open=True).first()
        answer = from_seat(one.ann.player, [order], Origin("web", question_id=question and question.id))
        work()
        return answer

    assert by_link(o.Holiday("friday")).snag == m.NeedsOwnMailbox()
    assert not by_link(o.Away("friday")).update.question
    ann.reply("away until friday", mail_of(one, ann))
    assert by_link(o.Confirm()).snag == m.NeedsOwnMailbox() and away(one, other) == [True, False]
    ann.reply("yes")
    assert m.HolidayGoesOn() in by_link(o.Back()).update.remarks and away(one, other) == [False, True]


@pytest.mark.parametrize("words", ["away until Friday", "I wont be able to play any of my games until Friday"])
def test_a_fresh_mail_only_asks(two, words):
    assert write(ann, words) == ["overview"] and away(*two) == [False, False]
    assert ann.row.question.prompt == m.OfferHoliday(None, date(2027, 1, 8))
    assert reply(ann, "yes") == ["overview"] and away(*two) == [True, True]
    assert reply(ann, "back") == ["overview"] and away(*two) == [False, False]


def test_it_can_be_booked_in_reply_to_an_invitation(db, clock):
    open_game(cat, [ann])
    assert reply(ann, "away next week in all my games") == ["overview"]
    assert ann.was_told(m.OnHoliday) == m.OnHoliday(date(2027, 1, 11), date(2027, 1, 18))


@pytest.mark.parametrize(
    ("days", "said"),
    [
        ("4 January to 6 January", m.OnHoliday(None, date(2027, 1, 7))),
        ("from 28 December to 6 January", m.OnHoliday(None, date(2027, 1, 7))),
        ("9 to 12 February", m.OnHoliday(date(2027, 2, 9), date(2027, 2, 13))),
        ("", m.OnHoliday(None, date(2027, 4, 4))),
        ("until 1 June", DateOutOfRange(90)),
        ("9 January to 6 January", DateOutOfRange(90)),
    ],
)
def test_days(party, days, said):
    ann.reply(f"away {days} in all my games")
    assert said in ann.told


def test_it_restarts_no_mail_that_was_stopped_and_a_sleeping_game_waits_for_it(db, clock):
    stopped, asleep = game("Stopped", "pace=none", order=("Ben", "Ann")), game("Asleep", order=("Ann", "Cat"))
    ann.reply("unsubscribe", mail_of(stopped, ann))
    cat.reply("away")
    ann.reply("away for 3 weeks in all my games", mail_of(asleep, ann))
    had = len(ann.mails)
    pass_time(clock, days=21, hours=1)
    assert stopped.ann.player.absence == "unsubscribed" and asleep.ann.player.present
    assert asleep.row.status == Game.Status.RUNNING and kinds_since(ann, had) == ["turn"]


def test_a_second_yes_to_the_offer_does_not_confirm_an_accusation(party):
    ann.reply("accuse green with the knife in the hall")
    write(ann, "away next week")
    offer = ann.last
    assert reply(ann, "yes", offer) == reply(ann, "yes", offer) == ["overview"] and not party.events("accused")


def test_an_offer_with_a_first_day_and_no_end_can_be_taken(two):
    ann.reply("away from 9 January")
    ann.reply("yes")
    assert m.OnHoliday(date(2027, 1, 9), date(2027, 4, 9)) in ann.told
