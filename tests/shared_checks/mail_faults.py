"""The mails that release 1.0.0 got wrong, each sent into a running game with a live key put in.

Run as `CLUE_SHARED=../shared python -m pytest tests/shared_checks/mail_faults.py`.
"""

import os
import re
from pathlib import Path

import pytest

from games.inbound.receive import receive
from games.mailmarks import KEY_PATTERN
from games.models import Inbound, Mail
from tests.helpers import work

FOLDER = Path(os.environ["CLUE_SHARED"], "faults/mails")
APART = {"struck_out_accusation", "thunderbird_turkish_forward", "tagged_automatic_reply"}
APART |= {"a_forwarded_copy_bounces", "one_mail_blocked_as_spam", "corrected_mail_keeps_its_message_id"}


def send(name, detective, change=lambda raw: raw):
    key = Mail.objects.filter(player=detective.id).earliest("id").reply_key
    raw = re.sub(rf"(?<=[+< ]){KEY_PATTERN}\b".encode(), key.encode(), (FOLDER / f"{name}.eml").read_bytes())
    receive(change(re.sub(rb"@table\d+\.example", b"@example.com", raw)))
    work()


def turn_of(party):
    suggested = [tuple(event.cards) for event in party.events("suggested")]
    return suggested, party.events("accused"), [*party.row.messages.exclude(player=None).values_list("text", flat=True)]


@pytest.mark.parametrize("quotes", ["a mail of release 1.0.0", "another mail than the one it answers"])
@pytest.mark.parametrize("name", sorted({path.stem for path in FOLDER.glob("*.eml")} - APART))
def test_the_players_own_orders_are_played_and_nothing_else(party, name, quotes):
    if "1.0.0" in quotes:
        Mail.objects.update(text_digest=b"")
    send(name, party.ann)
    assert turn_of(party) == ([("plum", "knife", "library")], [], [])


def test_the_struck_out_accusation_is_not_made(party):
    send("struck_out_accusation", party.ann)
    assert turn_of(party) == ([], [], []) and party.ann.view.step == "suggest"


def test_a_forwards_header_does_not_join_the_talk(party):
    send("thunderbird_turkish_forward", party.ann)
    assert turn_of(party) == ([], [], ["good luck"])


def test_a_tagged_automatic_reply_changes_nothing(party):
    send("tagged_automatic_reply", party.ann)
    assert party.ann.player.present and Inbound.objects.get().outcome == "machine"


def test_a_corrected_mail_is_played(party):
    send("corrected_mail_keeps_its_message_id", party.ann, lambda raw: raw.replace(b"library, suggest", b"hmm"))
    send("corrected_mail_keeps_its_message_id", party.ann)
    assert turn_of(party)[0] == [("plum", "knife", "library")]


@pytest.mark.parametrize(
    ("name", "state"), [("a_forwarded_copy_bounces", "sent"), ("one_mail_blocked_as_spam", "queued")]
)
def test_a_bounce_that_is_not_about_the_address_marks_nothing(party, name, state):
    send(name, party.ben)
    assert (party.ben.player.address.failing_since, party.ben.row.state) == (None, state)
