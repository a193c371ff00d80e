from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from games.orders import kinds as k
from games.orders import read_date
from tests.orders.table import orders

FORMS = {
    "We're on holiday until Friday so please play for us": [k.Away("Friday")],
    "I'm away next week": [k.Away("Sunday", "Monday")],
    "away until next week": [k.Away("next week")],
    "I'm away from 28 December to 2 January.": [k.Away("2 January", "28 December")],
    "away from friday for a week": [k.Away("for a week", "friday")],
    "away for 3 days\nauto on": [k.Away("for 3 days"), k.Auto(True)],
    "away till Jan. 3rd, 2027": [k.Away("Jan. 3rd, 2027")],
    "away 28 December to 2 January in all my games": [k.Holiday("2 January", "28 December")],
    "away 28 Dec - 2 Jan": [k.Away("2 Jan", "28 Dec")],
    "I'm away from all my games until Friday": [k.Holiday("Friday")],
    "on holiday next week, in every game": [k.Holiday("Sunday", "Monday")],
    "away for 3 days for all of my games": [k.Holiday("for 3 days")],
    "away 9-16 January in all my games": [k.Holiday("16 January", "9")],
    "away from 9-16 Jan": [k.Away("16 Jan", "9")],
    "away everywhere": [k.Holiday()],
    "Cancel my holiday": [k.Back()],
    "Which of my games are waiting?": [k.Ask("games")],
    "I'm back!": [k.Back()],
    "Is it my turn?": [k.Ask("turn")],
    "my time zone is new york\nquiet 23-7": [k.Timezone("America/New_York"), k.Quiet(1380, 420)],
    "timezone UTC+2": [k.Timezone("Etc/GMT-2")],
    "quiet hours 10:30 p.m. – 6.15am": [k.Quiet(1350, 375)],
    "quiet midnight to 12pm": [k.Quiet(0, 720)],
    "Call me Mary-Jo O'Neil please": [k.CallMe("Mary-Jo O'Neil")],
    "call me Ann\nstatus": [k.CallMe("Ann"), k.Status()],
    "My new email is Ann.B+x@example.co.uk.": [k.ChangeAddress("Ann.B+x@example.co.uk")],
    "mark rope ben yes\nunmark hall dummy": [k.Mark("rope", "mustard", "yes"), k.Mark("hall", "dummy", None)],
    "new game quick with two dice called Green Hall fun with 2 sharp bots as plum": [
        k.NewGame("Green Hall fun", "quick", ("movement=two_dice",), ("sharp", "sharp"), "plum")
    ],
    "Let's start a new game!\n\npace = brisk\ncalled Ann's Night\nwith a bot\norchid edition": [
        k.NewGame("Ann's Night", None, ("pace=brisk", "edition=orchid"), ("normal",))
    ],
    "with two dice": [],
    'invite Jo Li <j@example.com>, "Roy, S." <s@example.com> and d@example.com\nstart': [
        k.Invite("j@example.com", "Jo Li"),
        k.Invite("s@example.com", "Roy, S."),
        k.Invite("d@example.com"),
        k.Start(),
    ],
    "Yes! Count me in": [k.Join()],
    "I'd love to!": [k.Join()],
    "Count me in! Can I be Plum?": [k.Join("plum")],
    "Sounds fun, I'll be Plum": [k.Join("plum")],
    "Sorry, can't this time": [k.No()],
    "new game with sharp bots": [k.NewGame(fill="sharp")],
    "new game with b@example.com": [k.NewGame(), k.Invite("b@example.com")],
    "I'd love to join with Ben": [k.Join("mustard", partner=True)],
    "start with bots": [k.Start(fill="normal")],
    "start with two easy bots and a sharp bot": [k.Start(("easy", "easy", "sharp"))],
    "replace Ben with Zoë <zoe@example.com>": [k.Replace("mustard", "zoe@example.com", "Zoë")],
    "extend by 2 days": [k.Extend(48)],
}


@pytest.mark.parametrize(("text", "meant"), FORMS.items())
def test_orders_outside_the_turn(text, meant):
    assert orders(text) == meant


FRIDAY_NIGHT = datetime(2026, 12, 25, 23, 30, tzinfo=ZoneInfo("America/Los_Angeles"))
DATES = {
    date(2026, 12, 26): ["tomorrow", "Saturday", "the 26th"],
    date(2026, 12, 28): ["for 3 days", "for three days", "28/12", "12/28"],
    date(2026, 12, 29): ["tuesday", "next Tues", "Tuesday evening"],
    date(2027, 1, 1): ["next week", "for a week", "friday", "the new year"],
    date(2027, 1, 3): ["3 january", "jan 3rd", "the 3rd of January", "Sunday 3 Jan", "Jan. 3rd, 2027", "2027-01-03"],
    None: ["01/02", "", "whenever", "yesterday", "3 january 2020", "40 january", "monday 3 january", "march", "31/02"],
}


@pytest.mark.parametrize(("text", "day"), [(text, day) for day, texts in DATES.items() for text in texts])
def test_dates_are_in_the_players_future(text, day):
    assert read_date(text, FRIDAY_NIGHT) == day
