"""What is deleted in time."""

from datetime import timedelta

import pytest

from games.models import Address, Inbound, Person
from games.services.dispatch import reports
from games.services.privacy import retention
from tests.friends import SOLVE, request, traces, zoe
from tests.helpers import Inbox, pass_time

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_raw_mail_goes_thirty_days_after_its_game_ends(party, clock):
    party.ann.reply("pause")
    clock.shift(timedelta(days=40))
    party.ann.reply("resume")
    party.ann.reply(SOLVE)
    for days, kept in ((29, 3), (2, 0)):
        clock.shift(timedelta(days=days))
        retention.tidy()
        assert sum(bool(raw) for raw in Inbound.objects.values_list("raw", flat=True)) == kept


def test_people_who_never_played_are_forgotten_but_a_complaint_is_not(party, clock):
    party.ann.reply("pause")
    zoe.send(request(zoe, friends=(Inbox("Yan"), Inbox("Xia"))))
    Inbox("Max").send(Inbox("Max").compose("Buy now"))
    reports.complained(Address.objects.get(email="xia@example.com"))
    pass_time(clock, days=31)
    retention.tidy()
    assert not traces(r"\b(zoe|yan|max)@") and traces("xia@") == {"Address"} and Person.objects.count() == 5
