import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

from games.inbound.reading import MAX_TYPED_BYTES, read_headers, read_mail, subject_orders
from tests.inbound.reading.heavy_mails import HEAVY
from tests.inbound.reading.mails import KEY, ORDERS, TURN_HTML, TURN_TEXT, mail, multipart, part, quoted

HEADERS = f"Cc: =?utf-8?b?Wm/Dqw==?= <z@x>\nDate: Fri, 6 Mar 2026 10:12:00 +0100\nReferences: <{KEY}@x>\n"
REPORT = part("Final-Recipient: rfc822; b@x\nAction: failed\nStatus: 5.1.1\n", "message/delivery-status")
SEEDS = [
    mail(part(f"{ORDERS}\n{quoted(TURN_TEXT)}", "text/plain; charset=utf-8; format=flowed"), HEADERS),
    mail(multipart("alternative", part(""), part(f"hall<blockquote>{TURN_HTML}", "text/html")), HEADERS),
    mail(multipart("report", part("550 no"), REPORT, part(mail("x"), "message/rfc822"))),
    mail(part("aGFsbA==", "text/plain; charset*0*=utf-7''a; name*1=b", "Content-Transfer-Encoding: base64\n"), HEADERS),
]
PIECES = [
    *(bytes([byte]) for byte in b"\0\r\n\t \"'()<>[]:;,@=*/\\%\x85\xa0\xff"),
    *b"=?utf-7?q?+2AA-?= =?\xff?b?a?= =?utf-8?q?\xc3\xa9\\u12?= ;charset=utf-7 ;charset=idna ;name*=\0''%ff".split(),
    *b";name*0=a;name*=b ;boundary= +2AA- &#xD800; &#0; <frameset> <template> <!-- <?x --mixed 99999999999".split(),
    b"\nContent-Type: multipart/mixed\n",
    b"\nContent-Type: /\n",
    b"\nContent-Transfer-Encoding: quoted-printable\n",
    b"\n\n",
]


def damaged(chance):
    raw = bytearray(chance.choice(SEEDS))
    for _ in range(chance.randint(1, 10)):
        at = chance.randrange(min(len(raw), chance.choice([450, 5000])) + 1)
        raw[at : at + chance.choice([0, 0, 1, 20])] = chance.choice([*PIECES, chance.randbytes(4)])
    return bytes(raw)


@pytest.mark.parametrize("seed", range(4))
def test_any_bytes_are_read_into_text_that_can_be_stored(seed):
    chance = random.Random(seed)
    for number in range(600):
        raw = damaged(chance) if number % 10 else chance.randbytes(chance.randrange(300))
        received = read_mail(raw, chance.choice([None, "ann@example.com"]))
        heading = received.heading
        assert heading == read_headers(raw)
        line = heading.subject + heading.sender + heading.sender_name + subject_orders(heading.subject)
        assert not {0, 10, 13} & set((line + heading.message_id).encode())
        assert not {0, 13} & set(received.typed.encode())
        assert len(received.typed.encode()) <= MAX_TYPED_BYTES
        assert not (received.typed and (received.problem or received.machine))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
@pytest.mark.servers
def test_costly_mail_is_read_or_refused_under_a_cap_on_memory():
    run = subprocess.run(
        [sys.executable, "-m", "tests.inbound.reading.heavy_mails"],
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout) == {name: str(expected) for name, (_, _, expected) in HEAVY.items()}
