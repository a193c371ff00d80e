"""The listener, through a real socket."""

import asyncio
import logging
import smtplib
import socket
import threading
from contextlib import suppress
from functools import partial

import pytest
from django.db import OperationalError

from games.inbound import smtp
from games.inbound.reading.limits import MAX_MAIL_BYTES
from tests.servers import LOOPBACK

MAIL = b"From: ann@example.com\r\nSubject: Re: Clue\r\n\r\nroll\r\n"
KEYED = "clue+dlw4qkbnaj3hgfikfvzkkhbt4f@game.example"


@pytest.fixture
def stored(monkeypatch):
    """What reached `receive`. Whole trips into the database are in tests/management/test_serve.py."""
    calls = []
    monkeypatch.setattr(smtp, "receive", lambda *arguments: calls.append(arguments))
    return calls


@pytest.fixture
def client(stored):
    listener, loop = socket.create_server((LOOPBACK, 0)), asyncio.new_event_loop()
    listening = loop.create_task(smtp.listen(listener))

    def run():
        with suppress(asyncio.CancelledError):
            loop.run_until_complete(listening)

    thread = threading.Thread(target=run)
    thread.start()
    with smtplib.SMTP(*listener.getsockname(), local_hostname="client.example", timeout=60) as connection:
        yield connection
    loop.call_soon_threadsafe(listening.cancel)
    thread.join()
    loop.close()


@pytest.mark.parametrize("address", ["clue@game.example", "CLUE@Game.Example", KEYED, KEYED.upper()])
def test_our_address_and_its_plus_forms_are_stored_with_their_envelope(client, stored, address):
    client.sendmail("ann@example.com", [address], MAIL)
    assert stored == [(MAIL, "ann@example.com", address)]


@pytest.mark.parametrize(
    "address",
    [
        "ben@example.com",
        "clue@example.com",
        "other@game.example",
        "clues@game.example",
        "clue@game.example.net",
        "clue",
    ],
)
def test_nobody_elses_mail_is_taken(client, stored, address):
    with pytest.raises(smtplib.SMTPRecipientsRefused) as refusal:
        client.sendmail("ann@example.com", [address], MAIL)
    assert refusal.value.recipients[address][0] == 550
    assert not stored


def test_a_bounce_keeps_its_empty_return_path(client, stored):
    client.sendmail("", [KEYED], MAIL)
    assert stored == [(MAIL, "", KEYED)]


def test_a_reply_to_all_counts_once_for_its_key(client, stored):
    client.sendmail("ann@example.com", ["clue@game.example", KEYED], MAIL)
    assert [recipient for *_, recipient in stored] == [KEYED]


def test_long_lines_and_raw_bytes_arrive_as_they_were_sent(client, stored):
    mail = MAIL + b"<p>" * 100_000 + b"\r\n.dot \xe9\xff\r\n"
    client.sendmail("ann@example.com", [KEYED], mail)
    assert stored[0][0] == mail


@pytest.mark.parametrize("announced", [True, False])
def test_a_mail_past_the_limit_is_refused_with_advice(client, stored, announced):
    client.ehlo()
    answer = client.mail("ann@example.com", [f"SIZE={MAX_MAIL_BYTES + 1}"] * announced)
    if not announced:
        client.rcpt(KEYED)
        answer = client.data(MAIL + (b"x" * 65534 + b"\r\n") * 400)
    assert answer[0] == 552
    assert b"larger than 25 MB" in answer[1]
    assert not stored


def test_a_mail_that_cannot_be_stored_is_asked_for_again_and_its_key_is_not_logged(client, monkeypatch, caplog):
    def away(*_):
        raise OperationalError("the database is away")

    monkeypatch.setattr(smtp, "receive", away)
    with caplog.at_level(logging.DEBUG), pytest.raises(smtplib.SMTPDataError) as refusal:
        client.sendmail("ann@example.com", [KEYED], MAIL)
    assert refusal.value.smtp_code == 451
    assert "could not be stored" in caplog.text
    assert KEYED not in caplog.text


def test_one_caller_too_many_is_asked_to_come_back_and_the_others_go_on(client, stored, monkeypatch):
    monkeypatch.setattr(smtp, "MOST_CALLERS", 2)
    call = partial(smtplib.SMTP, *client.sock.getpeername(), local_hostname="client.example", timeout=60)
    with call(), pytest.raises(smtplib.SMTPConnectError, match="421"):
        call()
    client.sendmail("ann@example.com", [KEYED], MAIL)
    with call() as later:
        later.sendmail("ann@example.com", [KEYED], MAIL)
    assert len(stored) == 2
