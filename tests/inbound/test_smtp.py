"""The listener, through a real socket."""

import asyncio
import logging
import smtplib
import socket
import sys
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


@pytest.mark.parametrize("address", ["postmaster", "Postmaster@game.example"])
def test_the_postmaster_can_be_written_to(client, stored, address):
    client.sendmail("ann@example.com", [address], MAIL)
    assert len(stored) == 1


def test_parameters_that_we_do_not_offer_are_passed_over(client, stored):
    client.sendmail("ann@example.com", [KEYED], MAIL, ["AUTH=<>", "RET=HDRS"], ["NOTIFY=NEVER"])
    assert stored == [(MAIL, "ann@example.com", KEYED)]


@pytest.mark.parametrize("mail", [b".\r\n", b"\r\n", b"a\r\n..\r\n.\r\n", b"a" * 32765 + b"\r\n"], ids=range(4))
def test_the_end_of_a_mail_is_found_wherever_it_falls(client, stored, mail):
    for _ in range(2):
        client.sendmail("ann@example.com", [KEYED], mail)
    assert [raw for raw, *_ in stored] == [mail, mail]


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


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a second loopback address")
def test_idle_connections_make_way_and_take_no_other_networks_place(client, stored, monkeypatch):
    monkeypatch.setattr(smtp, "MOST_CALLERS", 3)
    call = partial(smtplib.SMTP, *client.sock.getpeername(), local_hostname="client.example", timeout=60)
    crowd = [call(source_address=("127.0.0.2", 0)) for _ in range(6)]
    client.sendmail("ann@example.com", [KEYED], MAIL)  # the oldest of all
    with call() as later:
        later.sendmail("ann@example.com", [KEYED], MAIL)
    assert len(stored) == 2 and crowd[0].getreply()[0] == 421
    for idle in crowd:
        idle.close()
