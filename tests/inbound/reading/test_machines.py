import pytest

from games.inbound.reading import Bounce, read_mail
from tests.inbound.reading.mails import KEY, SUBJECT, TURN_TEXT, mail, multipart, part, quoted, read

DAEMON = "Mail system <MAILER-DAEMON@example.net>"


@pytest.mark.parametrize(
    "header",
    [
        "Auto-Submitted: auto-replied",
        "Auto-Submitted: Auto-Generated (failure)",
        "Precedence: bulk",
        "X-Autoreply: yes",
        "X-Apple-Action: VACATION",
        f"Reply-To: clue+{KEY}@example.org\nMessage-ID: <{KEY}@example.org>",
    ],
)
def test_machine_mail_is_known_by_its_headers(header):
    received = read("hall", f"{header}\n")
    assert (received.machine, received.typed, received.bounce) == (True, "", None)


@pytest.mark.parametrize(
    "prefix", ["Automatic reply", "Out of Office", "Automatische Antwort", "Read", "[External] Automatic reply"]
)
def test_machine_mail_is_known_by_its_subject(prefix):
    assert read("hall", subject=f"{prefix}: {SUBJECT}").machine


@pytest.mark.parametrize("header", ["X-Auto-Response-Suppress: All", "Auto-Submitted: no", "Precedence: normal"])
def test_a_persons_mail_is_not_machine_mail(header):
    received = read("hall", f"{header}\n", subject="Re: Clue: your turn (Out of office, undeliverable)")
    assert (received.machine, received.typed) == (False, "hall")


@pytest.mark.parametrize("sender", ["Daemon <daemon@example.com>", "ann.postmaster@example.com"])
def test_a_name_does_not_make_a_machine(sender):
    assert not read("hall", sender=sender).machine


def test_list_mail_is_a_machines_unless_it_answers_a_mail_of_ours():
    through_a_group = mail("hall", "List-Id: <friends.example.net>\nPrecedence: list\n")
    assert read_mail(through_a_group, "ann@example.com").typed == "hall"
    assert read_mail(through_a_group.replace(f"+{KEY}".encode(), b""), "news@example.com").machine


def test_the_envelope_counts_before_return_path():
    null = mail("hall", "Return-Path: <>\n")
    assert read_mail(null, None).machine
    assert not read_mail(null, "ann@example.com").machine
    assert read_mail(mail("hall"), "").machine
    assert not read_mail(mail("hall"), None).machine


def report(action, status, diagnosis):
    fields = (
        "Reporting-MTA: dns; example.net\n\nFinal-Recipient: rfc822; Ben@example.com\n"
        f"Action: {action}\nStatus: {status}\nDiagnostic-Code: smtp;\n {diagnosis}\n"
    )
    returned = part(f"Reply-To: clue+{KEY}@example.org\n", "text/rfc822-headers")
    return read(multipart("report", part("Sorry."), part(fields, "message/delivery-status"), returned), sender=DAEMON)


@pytest.mark.parametrize(
    ("action", "status", "diagnosis", "permanent"),
    [
        ("failed", "5.1.1", "550 no such user", True),
        ("failed", "5.2.2", "552 sorry", False),
        ("failed", "5.4.5", "550 try tomorrow", False),
        ("failed", "5.7.1", "550 user is over quota", False),
        ("failed", "5.0.0", "550 Mailbox is full", False),
        ("failed", "5.7.1", "550 5.7.1 This looks like unsolicited mail", False),
        ("failed", "5.7.26", "550 Unauthenticated email is not accepted", False),
        ("failed", "5.7.1", "554 No such user here", True),
        ("failed", "5.0.0", "550 Requested action not taken. Try again later", False),
        ("failed", "4.4.7", "Message expired", False),
        ("failed", "4.0.0", "DNS Error: lookup of exmaple.com responded with code NXDOMAIN", True),
        ("delayed", "4.4.1", "no answer", False),
    ],
)
def test_a_delivery_report_says_whether_the_address_is_dead(action, status, diagnosis, permanent):
    received = report(action, status, diagnosis)
    assert (received.machine, received.keys) == (True, (KEY,))
    assert received.bounce == Bounce(permanent, ("ben@example.com",), status)


def test_a_notice_of_success_and_a_read_receipt_are_not_bounces():
    receipt = read(multipart("report", part("Seen."), part("Disposition: x", "message/disposition-notification")))
    for received in (report("delivered", "2.0.0", "250 ok"), receipt):
        assert (received.machine, received.bounce) == (True, None)


@pytest.mark.parametrize(
    ("notice", "permanent", "status"),
    [
        ("<ben@example.com>: host 10.5.2.2 said: 550 5.1.1 user unknown", True, "5.1.1"),
        ("ben@example.com is not listed here", True, ""),
        ("Permanent error for ben@example.com: 552 mailbox full", False, "5.0.0"),
        ("Delivery to ben@example.com is delayed", False, ""),
    ],
)
def test_a_bounce_in_plain_words_is_read_without_the_returned_mail(notice, permanent, status):
    received = read(f"{notice}\n\nReceived: by x@example.net, delayed by quota\n\n{TURN_TEXT}", sender=DAEMON)
    assert (received.bounce, received.keys) == (Bounce(permanent, ("ben@example.com",), status), (KEY,))


@pytest.mark.parametrize(
    "content",
    [
        multipart("alternative", part("👍\n\nAnn yn ymateb"), part("{}", "text/vnd.google.email-reaction+json")),
        part("👍", headers="Content-Disposition: reaction\n"),
        part(f"[like]  Ann Hall reacted to your message:\n________\nFrom: clue@example.org\nSent: x\n\n{TURN_TEXT}"),
        part("Liked “Example: I suggest Plum”"),
    ],
    ids=["Gmail", "RFC 9078", "Outlook", "Apple"],
)
def test_a_reaction_is_not_typed_text(content):
    received = read(content)
    assert (received.reaction, received.typed, received.problem) == (True, "", None)


@pytest.mark.parametrize("text", ["👍", "say Ben reacted to your message", "Loved “the butler” joke!\nhall"])
def test_typed_text_is_not_taken_for_a_reaction(text):
    received = read(f"{text}\n{quoted(TURN_TEXT)}")
    assert (received.reaction, received.typed) == (False, text)
