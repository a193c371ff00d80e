"""An address is dead only when the address is the trouble."""

import pytest

from games.inbound.receive import receive
from games.messages.delivery import MailNotWritten, MailWasTurnedBack
from games.models import Clock, Mail
from games.services.notifications.mail import delivery
from tests.helpers import Inbox, pass_time, work

BLOCKED = "5.7.1", "550 5.7.1 This looks like unsolicited mail"
UNKNOWN = "5.1.1", "550 5.1.1 No such user"


def bounce(mail, status, words, recipient="ben@example.com", action="failed", number=1):
    report = (
        f"From: MAILER-DAEMON@relay.example\nTo: clue@game.example\nMessage-ID: <{number}@relay.example>\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\nContent-Type: text/plain\n\nSorry.\n--b\nContent-Type: message/delivery-status\n\n"
        f"Final-Recipient: rfc822; {recipient}\nAction: {action}\nStatus: {status}\nDiagnostic-Code: smtp; {words}\n"
        f"\n--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: {mail['Message-ID']}\n\n--b--\n"
    )
    receive(report.encode(), "", "clue@game.example")
    work()


def mark_of(detective):
    return detective.player.address.standing, detective.player.address.failing_since


def test_a_blocked_mail_is_sent_twice_more_the_host_hears_once_and_nobody_is_absent(party, clock):
    opening = party.ben.last
    for number in range(4):
        bounce(opening, *BLOCKED, number=number)
        pass_time(clock, hours=1)
    assert [mail["Message-ID"] for mail in party.ben.mails] == [opening["Message-ID"]] * 3
    assert party.ann.was_told(MailWasTurnedBack) and len(party.ann.mails) == 2
    pass_time(clock, hours=25)
    assert mark_of(party.ben) == ("good", None) and party.ben.player.present


@pytest.mark.parametrize("how", [{"recipient": "ben.old@elsewhere.example"}, {"action": "delayed"}])
def test_a_forwarded_copy_or_a_delay_changes_nothing(party, how):
    bounce(party.ben.last, *UNKNOWN, **how)
    assert mark_of(party.ben) == ("good", None) and set(Mail.objects.values_list("state", flat=True)) == {"sent"}


@pytest.mark.parametrize("automatic", [False, True])
def test_any_later_sign_of_life_clears_the_mark(party, automatic):
    opening = party.ben.last
    bounce(opening, *UNKNOWN)
    assert mark_of(party.ben)[0] == "bouncing"
    Inbox("Max").reply("Thanks!", opening)
    assert mark_of(party.ben)[0] == "bouncing"
    sign = party.ben.draft("Thanks!", opening)
    sign["Auto-Submitted"] = "auto-replied" if automatic else "no"
    party.ben.send(sign)
    assert mark_of(party.ben) == ("good", None)


def test_a_mail_that_cannot_be_written_is_owned_up_to_and_holds_nothing_up(party, clock, monkeypatch):
    def faulty(mail, *others):
        assert not (mail.player_id == party.ben.id and mail.kind == "turn")
        return compose(mail, *others)

    compose = delivery.compose
    monkeypatch.setattr(delivery, "compose", faulty)
    party.ann.reply("library, suggest plum with the knife")
    party.ann.reply("done")
    pass_time(clock, minutes=1)
    assert party.ben.was_told(MailNotWritten) and not Mail.objects.filter(state="queued").exists()
    assert Clock.objects.get(seat__suspect="mustard").due_at
