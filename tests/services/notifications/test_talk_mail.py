"""Talk that no other mail carries goes by itself. The party begins at nine in the morning, and Ann is to play."""

import pytest
from django.utils import timezone

from games.messages.notices import Purpose
from games.models import ChatMessage, Mail
from tests.helpers import NAMES, pass_time, person, start_party

WIN = "accuse plum with the knife in the library, confirm"


@pytest.fixture
def party(db, clock):
    return start_party("pace=none")


def talk_mails(detective):
    return list(Mail.objects.filter(player=detective.id, kind=Purpose.TALK).order_by("id"))


def test_it_is_gathered_for_three_waking_hours(party, clock):
    party.cat.reply("say Good luck, all")
    pass_time(clock, hours=2)
    party.dev.reply("say And to you")
    assert not talk_mails(party.ben)
    pass_time(clock, hours=1, minutes=1)
    assert len(talk_mails(party.ben)) == 1 and "Good luck, all" in party.ben.reads and "And to you" in party.ben.reads
    pass_time(clock, hours=9)
    assert [len(talk_mails(each)) for each in party.detectives] == [1, 1, 1, 0]  # Dev's answer had Cat's words


def test_talk_that_another_mail_has_carried_or_a_moderator_has_hidden_is_not_sent(party, clock):
    party.cat.reply("say Good luck, all")
    party.ben.reply("status")
    ChatMessage.objects.update(hidden=True)
    pass_time(clock, hours=4)
    assert not Mail.objects.filter(kind=Purpose.TALK) and not party.row.players.exclude(talk_due=None)


def test_at_most_twice_a_day_and_never_in_quiet_hours_yet_nothing_is_lost(party, clock):
    for hour in range(13):
        party.cat.reply(f"say It is hour {hour}")
        pass_time(clock, hours=1)
    assert len(talk_mails(party.ben)) == 2
    pass_time(clock, hours=20)
    first, _, third = sent = [timezone.localtime(mail.created, party.ben.player.zone) for mail in talk_mails(party.ben)]
    assert all(8 <= at.hour < 22 for at in sent) and (third - first).days >= 1
    assert "It is hour 12" in party.ben.reads


def test_quiet_hours_that_are_set_meanwhile_hold_it_back(party, clock):
    party.cat.reply("say Good luck, all")
    person = party.ben.player.person
    person.quiet_start, person.quiet_end = 10 * 60, 16 * 60
    person.save()
    pass_time(clock, hours=6)
    assert not talk_mails(party.ben)
    pass_time(clock, hours=2)
    assert talk_mails(party.ben)


def test_the_absent_are_left_in_peace_until_the_end_and_the_unsubscribed_for_good(party, clock):
    party.ben.reply("away")
    party.dev.reply("unsubscribe")
    party.cat.reply("say Where is everybody?")
    pass_time(clock, hours=4)
    assert [len(talk_mails(each)) for each in party.detectives] == [1, 0, 0, 0]
    party.ann.reply(WIN)
    party.cat.reply("say How did you know?")
    pass_time(clock, hours=4)
    assert [len(talk_mails(each)) for each in party.detectives] == [2, 1, 0, 0]
    assert "How did you know?" in party.ben.reads and party.row.wake_at is None


def test_a_whisper_goes_to_partners_alone_and_a_note_to_nobody(db, clock):
    party = start_party(entrants=[person("Ann", "scarlet"), person("Eve", "scarlet"), *map(person, NAMES[1:4])])
    party.ann.reply("whisper The Hall?")
    party.ben.reply("note The Hall")
    pass_time(clock, hours=4)
    assert [mail.player.name for mail in Mail.objects.filter(kind=Purpose.TALK)] == ["Eve"]
