"""What a failure to send means, with real sockets."""

import smtplib
import socket

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage

from clue_site.mail_urls import Account, read_account
from games.messages.accounts import OurOwnAddress
from games.models import Address, Mail
from games.models.keys import new_key
from games.outbound.faults import AddressDeferred, Deferred, SendError, Undeliverable
from games.outbound.transport import hand_over
from games.services.accounts.people import clean_email
from games.services.refused import Refused
from tests.helpers import Inbox, pass_time, start_party
from tests.servers import LOOPBACK, Relay, free_port

QUOTA = "550 5.4.5 Daily user sending limit exceeded."


@pytest.fixture(scope="module")
def shared_relay():
    with Relay() as running:
        yield running


@pytest.fixture
def server(shared_relay, settings):
    shared_relay.answer, shared_relay.refuses, shared_relay.hangs = None, {}, False
    shared_relay.inboxes.clear()
    settings.EMAIL_BACKEND, settings.EMAIL_URL = "games.outbound.transport.SmtpBackend", shared_relay.url
    return shared_relay


def failure(to="ann@family.example"):
    with pytest.raises(SendError) as raised:
        hand_over(EmailMessage("Hello", "Hello", "clue@game.example", [to]))
    return raised.value


@pytest.mark.parametrize(
    ("answer", "meaning"),
    [
        ("550 5.1.1 <ann@family.example>: Recipient address rejected: User unknown", Undeliverable),
        ("550 <quota.relay@family.example> is not here", Undeliverable),
        ("550 5.2.1 The account is disabled", Undeliverable),
        ("554 5.7.1 No such user", Undeliverable),
        ("553 5.1.3 The recipient address is not valid", Undeliverable),
        ("450 4.1.2 Recipient address rejected: Domain not found", AddressDeferred),
        ("550 Requested action not taken. Try again later", AddressDeferred),
        ("450 Mailbox busy", AddressDeferred),
        ("552 5.2.2 Quota exceeded", AddressDeferred),
        ("550 Mailbox is full", AddressDeferred),
        (QUOTA, Deferred),
        ("550 5.7.1 You have sent enough for today", Deferred),
        ("550 Hourly quota exceeded", Deferred),
        ("450 4.7.1 Too much mail from you", Deferred),
        ("451 4.3.0 Temporary lookup failure", Deferred),
        ("421 Shutting down", Deferred),
        ("530 Must issue a STARTTLS command first", Deferred),
        ("550 Relaying denied", Deferred),
        ("550 5.1.0 <clue@game.example>: Sender address rejected: User unknown", Deferred),
    ],
)
def test_a_refused_recipient(server, answer, meaning):
    server.refuses = {"ann@family.example": answer}
    assert type(failure()) is meaning


@pytest.mark.parametrize(
    ("answer", "meaning"),
    [
        (QUOTA, Deferred),
        ("554 Transaction failed", Deferred),
        ("554 5.2.2 Submission quota exceeded", Deferred),
        ("550 5.1.1 User unknown", Undeliverable),
    ],
)
def test_a_refused_message(server, answer, meaning):
    server.answer = answer
    assert type(failure()) is meaning


def test_a_key_in_the_servers_words_is_not_repeated(server):
    key = new_key()
    server.answer = f"554 Bad header <clue+{key}@game.example>"
    assert str(failure()) == "The mail server said: 554 Bad header <clue+[secret]@game.example>"


def test_a_quota_marks_no_address_and_keeps_the_mail(server, db):
    server.answer = QUOTA
    start_party()
    assert set(Mail.objects.values_list("state", "error")) == {("queued", f"The mail server said: {QUOTA}")}
    assert set(Address.objects.values_list("standing", "failing_since")) == {("good", None)}


@pytest.mark.parametrize(
    ("notice", "is_sent_again"),
    [
        ("You have reached a limit for sending mail. Your message was not sent.", True),
        ("Over the sending limit for now. We will keep trying.", False),
        ("552 5.2.2 The recipient's mailbox is full.", True),
    ],
)
def test_a_mail_that_is_taken_and_then_turned_back_for_a_quota_is_sent_again(party, clock, notice, is_sent_again):
    (opening,), daemon = party.ben.mails, Inbox("Mail Delivery Subsystem", "mailer-daemon@game.example")
    bounce = daemon.compose(notice, subject="Delivery Status Notification (Failure)")
    bounce["In-Reply-To"] = opening["Message-ID"]
    daemon.send(bounce)
    pass_time(clock, minutes=61)
    assert [mail["Message-ID"] for mail in party.ben.mails] == [opening["Message-ID"]] * (1 + is_sent_again)
    assert party.ben.player.address.standing == "good"


@pytest.mark.parametrize(
    "spelling", ["Sunday.Clue@gmail.com", "sundayclue+ann@gmail.com", "sun.dayclue@googlemail.com"]
)
def test_no_spelling_of_the_sites_own_mailbox_can_be_a_players(settings, spelling):
    settings.CLUE_ADDRESS = "sunday.clue@gmail.com"
    with pytest.raises(Refused) as refused:
        clean_email(spelling)
    assert isinstance(refused.value.reason, OurOwnAddress)


def test_one_bad_address_holds_up_no_other(server, db):
    server.refuses = {"ann@example.com": "450 4.2.1 Busy", "ben@example.com": "550 5.1.1 User unknown"}
    start_party()
    assert sorted(server.inboxes) == ["cat@example.com", "dev@example.com"]
    assert Address.objects.get(standing="bouncing").email == "ben@example.com"


def test_a_domain_is_encoded_as_registries_do_today(server):
    hand_over(EmailMessage("Hello", "Hello", "clue@game.example", ["ann@straße.example"]))
    assert list(server.inboxes) == ["ann@xn--strae-oqa.example"]


def test_after_too_many_sign_ins_the_account_rests_and_the_password_is_not_blamed(server, settings, monkeypatch, clock):
    def refuse(*_):
        tries.append(1)
        raise smtplib.SMTPAuthenticationError(454, b"4.7.0 Too many login attempts")

    tries, settings.EMAIL_URL = [], f"smtp://ann:resting@{LOOPBACK}:{server.port}"
    monkeypatch.setattr(smtplib.SMTP, "login", refuse)
    for _ in range(45):  # a quarter of an hour
        fault = failure()
        assert type(fault) is Deferred and "for now" in str(fault) and "app password" not in str(fault)
        clock.shift(20)
    assert len(tries) == 4


def test_a_server_that_hangs_times_out(server, settings):
    settings.EMAIL_TIMEOUT, server.hangs = 0.5, True
    fault = failure()
    assert type(fault) is Deferred and "timed out" in str(fault)
    with socket.create_server((LOOPBACK, 0)) as silent:
        settings.EMAIL_URL = f"smtp://{LOOPBACK}:{silent.getsockname()[1]}"
        assert "did not answer in time" in str(failure())


def test_a_connection_that_fails_says_what_to_set(server, settings):
    for url, advice in {
        f"smtp://{LOOPBACK}:{free_port()}": "Nothing listens",
        f"smtp+tls://{LOOPBACK}:{server.port}": "does not offer that kind of encryption",
        f"smtp+ssl://{LOOPBACK}:{server.port}": "does not offer that kind of encryption",
        f"smtp://ann:hunter2@{LOOPBACK}:{server.port}": "takes no password",
    }.items():
        settings.EMAIL_URL = url
        fault = failure()
        assert type(fault) is Deferred and advice in str(fault) and "EMAIL_URL" in str(fault)


@pytest.mark.parametrize(
    ("url", "security", "port", "user", "password"),
    [
        ("smtp://mail.example", "plain", 25, "", ""),
        ("smtp://a@b.example:p#/@?@mail.example", "tls", 587, "a@b.example", "p#/@?"),
        ("smtp://a:b@mail.example:465/", "ssl", 465, "a", "b"),
        ("smtps://a:b@mail.example:587", "tls", 587, "a", "b"),
        ("SMTP+SSL://a%40b:%25%20c@Mail.Example", "ssl", 465, "a@b", "% c"),
        ("smtp+plain://a:b@mail.example:2525", "plain", 2525, "a", "b"),
    ],
)
def test_a_url_is_read_as_meant_and_no_password_goes_in_the_clear_unasked(url, security, port, user, password):
    account = Account("smtp", security, "mail.example", port, user, password)
    assert read_account("EMAIL_URL", url) == read_account("EMAIL_URL", account.url) == account


@pytest.mark.parametrize(
    "url", ["mail.example", "imap://a:hunter2@mail.example", "smtp://a:hunter2@mail.example:99999"]
)
def test_a_url_that_cannot_be_read_is_not_quoted(url):
    with pytest.raises(ImproperlyConfigured, match=r"^EMAIL_URL cannot be read") as raised:
        read_account("EMAIL_URL", url)
    assert "hunter2" not in str(raised.value)
