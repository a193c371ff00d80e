from datetime import UTC, datetime

import pytest

from games.inbound.reading import Heading, key_in_address, keys_in_headers, read_headers, subject_orders
from tests.inbound.reading.mails import KEY, OLDER_KEY, SUBJECT, TURN_TEXT, multipart, part, quoted, read


def test_headers_are_decoded():
    raw = (
        "From ann@example.com Fri Mar  6 09:12:00 2026\r\n"
        "From: =?iso-8859-1?q?Zo=EB=2C_A?= <ANN@Example.com>\r\n"
        'To: "Clue, by mail" <clue@example.org>,\r\n ben@example.com\r\n'
        "Cc: Søren <s@example.com>, friends: cat@example.com;\r\n"
        "Delivered-To: Clue+x@example.org\r\nEnvelope-To: <other@example.org>\r\n"
        "Subject: Re: =?utf-8?q?caf=C3?=\r\n =?utf-8?q?=A9=0Anoir?= à deux\r\n"
        "Message-ID: <One@example.com> (added)\r\nDate: Fri, 6 Mar 2026 10:12:00 +0100\r\n"
        "References: <a@x>\r\n <b@x> <c@x>\r\nIn-Reply-To: <c@x>\r\n\r\nCc: body@example.com"
    )
    assert read_headers(raw.encode()) == Heading(
        sender="ann@example.com",
        sender_name="Zoë, A",
        to=(("Clue, by mail", "clue@example.org"), ("", "ben@example.com")),
        cc=(("Søren", "s@example.com"), ("", "cat@example.com")),
        delivered_to=("clue+x@example.org", "other@example.org"),
        subject="Re: café noir à deux",
        message_id="<One@example.com>",
        date=datetime(2026, 3, 6, 9, 12, tzinfo=UTC),
        references=("<c@x>", "<b@x>", "<a@x>"),
    )


@pytest.mark.parametrize(
    "raw", [b"", b"From: <>\nMessage-ID: <>\nDate: soon\n\n", b"From: Ann\nDate: 31 Dec 9999 23:59 -1200\n"]
)
def test_unreadable_headers_are_empty(raw):
    assert read_headers(raw) == Heading()


@pytest.mark.parametrize("name", ["Smith, Ann", "ben@example.com", "Ann [home]"])
def test_an_unquoted_name_does_not_lose_the_sender(name):
    assert read_headers(f"From: {name} <ann@example.com>\n\n".encode()).sender == "ann@example.com"


def test_one_odd_name_does_not_lose_the_other_friends():
    friends = read_headers(b"Cc: Ben [home] <ben@example.com>, Cat <cat@example.com>\n\n").cc
    assert [address for _, address in friends] == ["ben@example.com", "cat@example.com"]


def test_the_last_letter_of_a_raw_utf8_subject_is_kept():
    assert read_headers("Subject: say voilà\n\n".encode()).subject == "say voilà"


def test_a_key_is_read_from_an_address_in_any_case():
    assert key_in_address(f"CLUE+games+{KEY.upper()}@EXAMPLE.ORG") == KEY
    for local in ("clue", f"clue+{KEY}a", f"clue+{KEY[1:]}", f"clue+1{KEY[1:]}", f"clue+\u212a{KEY[1:]}", KEY):
        assert key_in_address(f"{local}@example.org") is None


def test_keys_come_newest_first_and_headers_before_the_body():
    newest = "c3" * 13
    received = read(quoted(TURN_TEXT), f"References: <game.7@x> <{OLDER_KEY}@x> <{newest.upper()}@x>\n")
    assert keys_in_headers(received.heading) == (newest, OLDER_KEY)
    assert received.keys == (newest, OLDER_KEY, KEY)
    assert read(f"{TURN_TEXT}\n{TURN_TEXT.replace(KEY, OLDER_KEY)}").keys == (KEY, OLDER_KEY)


def test_a_key_is_found_when_wrapped_or_in_an_attached_mail():
    assert read(f"> Game\n> reference:\n> {KEY.upper()}").keys == (KEY,)
    assert read(multipart("mixed", part("hall"), part(part(TURN_TEXT), "message/rfc822"))).keys == (KEY,)


def test_a_key_in_another_players_talk_does_not_come_first():
    assert read(quoted(TURN_TEXT.replace("the butler", f"Game reference: {OLDER_KEY}"))).keys[0] == KEY


@pytest.mark.parametrize(
    ("subject", "orders"),
    [
        (SUBJECT, ""),
        (f"Re: AW: Fwd: RE[2]: {SUBJECT}", ""),
        (f"[EXTERNAL] Ynt: 回复：Atsakymas: {SUBJECT}", ""),
        (f"[Fwd: {SUBJECT}]", ""),
        ("Re: Clue: your turn (x) resign (y)", ""),
        ("Re: Clue: your turn (Friday cl", ""),
        ("Re:", ""),
        ("(no subject)", ""),
        (f"Re: {SUBJECT} - hall, plum, rope", "hall, plum, rope"),
        (f"show rope Re: {SUBJECT}", "show rope"),
        (f"Re: show rope {SUBJECT}", "show rope"),
        ("Re: show rope", "show rope"),
        ("I suggest Plum (with the rope)", "I suggest Plum (with the rope)"),
        ("say: hello", "say: hello"),
        ("Clue: new game", "new game"),
    ],
)
def test_only_the_persons_part_of_a_subject_is_orders(subject, orders):
    assert subject_orders(subject) == orders
