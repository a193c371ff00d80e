"""The product's own processes, against real servers on loopback."""

import base64
import math
import os
import re
import ssl
import sys
import urllib.request
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from games.inbound.reading import MAX_MAIL_BYTES, limits
from tests.connections.people import Reader
from tests.servers import Site, free_port, wait_for
from tests.servers.postfix import GONE
from tests.servers.processes import answers
from tests.servers.site import HTTP

MB = 1024 * 1024


def test_a_bounce_from_postfix_reaches_the_host_who_mends_it_and_the_seat_is_mailed_again(provider, postgres):
    given = provider.settings() | {"DATABASE_URL": postgres.database(), "CLUE_COLLECT_SECONDS": "0.2"}
    with ExitStack() as stack, Site(**given) as site:
        provider.empty()
        ann, ben = (Reader(name, provider, stack) for name in ("Ann", "Ben"))
        site.start()
        site.run("newgame", "--player", f"Ann <{ann.address}>", "--player", f"Ben <{GONE}>", "--bot", "easy")
        ann.answers(f"{GONE} came back", f"mend mustard {ben.address}")
        ben.reply("yes", wait_for("the offer", lambda: ben.mails)[0])
        ben.waits_for("Your cards")
        seated = "SELECT email, standing FROM games_address WHERE id IN (SELECT address_id FROM games_player)"
        assert sorted(site.sql(seated)) == [(ann.address, "good"), (ben.address, "good")]
        assert site.sql("SELECT DISTINCT error FROM games_mail WHERE state = 'bounced'") == [("bounced 5.1.2",)]


def test_one_click_unsubscribes_and_a_scanner_that_opens_the_link_does_not(make_site):
    site = make_site(CLUE_URL="https://game.example").start()
    _, (ann, *_) = site.new_game(people=3)
    assert ann.inbox[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path = re.search(r"<https://game\.example(.*?)>", ann.inbox[0]["List-Unsubscribe"])[1]
    absences = []
    for body in (None, b"List-Unsubscribe=One-Click"):
        request = urllib.request.Request(site.url + path, body, {"Host": "game.example", **site.proxy_headers})
        with HTTP.open(request, timeout=60) as response:
            assert (response.status, response.url) == (200, request.full_url)  # RFC 8058 allows no redirect
        absences += site.sql("SELECT absence FROM games_player WHERE name = 'Ann'")
    assert absences == [("",), ("unsubscribed",)]


def test_a_reply_over_starttls_with_an_empty_auth_is_played(provider, make_site, redis_server):
    site = make_site(REDIS_URL=redis_server.url).start()
    _, (ann, *_) = site.new_game(people=3)
    site.smtp_port = free_port()
    listener = site.spawn(
        "smtp", "--port", site.smtp_port, "--certificate", provider.certificate, "--key", provider.folder / "key.pem"
    )
    listener.wait_until("the listener answered", lambda: answers(site.smtp_port))
    reply = ann.draft("I suggest Plum with the Rope in the Lounge")
    with closing(site.smtp()) as smtp:
        smtp.starttls(context=ssl.create_default_context(cafile=provider.certificate))
        smtp.ehlo()
        assert not smtp.has_extn("auth")
        smtp.sendmail(ann.address, [reply["To"]], reply.as_bytes(), ["AUTH=<>"])
    wait_for("the reply to be played", lambda: site.sql("SELECT 1 FROM games_inbound WHERE outcome = 'accepted'"))


def costly_mails():
    room = MAX_MAIL_BYTES - 1000
    yield "blank lines", b"\r\n" * (room // 2)
    yield "lines of one dot", b"\r\n" + b".\r\n" * (room // 4)
    yield "one line", b"Content-Type: text/html\r\n\r\n" + "🔪".encode() + b"a" * room
    yield "headers", b"To: a@b\r\n" * (room // 9)
    yield "attributions", b"\r\n" + b"x wrote:\r\n>\r\n" * (room // 13)
    yield "short lines", b"\r\n" + b"> a b\r\nc\r\n" * (room // 10)
    yield "tags", b"Content-Type: text/html\r\n\r\n" + b"<p>a</p>" * (limits.MAX_TAGS // 2 - 1)
    pieces = b"\x30\x80\x06\x09*\x86H\x86\xf7\r\x01\x07\x02\xa0\x80" + b"\x04\x00" * 90_000
    signed = b"Content-Type: application/pkcs7-mime\r\nContent-Transfer-Encoding: base64\r\n\r\n"
    yield "signed pieces", signed + base64.b64encode(pieces)


def processor_seconds(pid):
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13])) / os.sysconf(
        "SC_CLK_TCK"
    )


def memory(pid, which):
    return int(re.search(rf"{which}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can cap another process")
@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_the_listener_takes_any_mail_under_a_cap_on_memory_and_processor_time(
    make_site, request, redis_server, database
):
    url = request.getfixturevalue("postgres").database() if database == "postgres" else ""
    site = make_site(DATABASE_URL=url, REDIS_URL=redis_server.url)
    resource = pytest.importorskip("resource")
    site.run("migrate")
    site.new_game(people=3, wait=False)
    ((key,), *_) = site.sql("SELECT reply_key FROM games_mail")
    listener = site.spawn("smtp")
    pid = listener.pid
    listener.wait_until("the listener answered", lambda: answers(site.smtp_port))
    site.deliver("max@example.com", "clue@game.example", b"Subject: first\r\n\r\nhello\r\n")
    resting = memory(pid, "VmRSS")
    # The cap is on address space, of which malloc keeps more than it uses. What is resident is checked at the end.
    resource.prlimit(pid, resource.RLIMIT_DATA, (memory(pid, "VmData") + 300 * MB, resource.RLIM_INFINITY))
    for name, mail in costly_mails():
        for recipient in ("clue@game.example", f"clue+{key}@game.example"):
            before = processor_seconds(pid)
            resource.prlimit(pid, resource.RLIMIT_CPU, (math.ceil(before + 2), resource.RLIM_INFINITY))
            site.deliver("max@example.com", recipient, f"Subject: {name}\r\n".encode() + mail)
            print(
                f"{name}: {processor_seconds(pid) - before:.2f} s, {(memory(pid, 'VmHWM') - resting) // MB} MB so far"
            )
    assert memory(pid, "VmHWM") - resting <= 150 * MB
    assert site.sql("SELECT count(*) FROM games_inbound") == [(17,)]
    longest = max((f"Subject: {name}\r\n".encode() + mail for name, mail in costly_mails()), key=len)
    assert (
        site.sql("SELECT raw FROM games_inbound ORDER BY length(raw) DESC LIMIT 1")[0][0].rstrip() == longest.rstrip()
    )
