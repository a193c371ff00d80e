"""The real `serve`, with Postfix and Dovecot between it and its players."""

import json
from contextlib import ExitStack

import pytest

from tests.connections.people import Reader, orders_for
from tests.helpers import text_of, words_of
from tests.servers import LOOPBACK, Site, wait_for
from tests.servers.postfix import GONE, MX_DOMAIN


@pytest.fixture
def family(provider):
    with ExitStack() as stack:
        yield [Reader(name, provider, stack) for name in ("Ann", "Ben", "Cat")]


def play_to_the_end(site, players):
    """One reply at a time, each to its sender's newest mail. The database only says when the post has settled."""

    def newest(player):
        theirs = f"SELECT id FROM games_address WHERE email = '{player.address}'"
        ((message_id,),) = site.sql(
            f"SELECT message_id FROM games_mail WHERE address_id = ({theirs}) ORDER BY -id LIMIT 1"
        )
        return next((mail for mail in reversed(player.mails) if mail["Message-ID"] == message_id), None)

    def asked():
        mails = [(player, newest(player)) for player in players]
        return [(player, mail, typed) for player, mail in mails if mail and (typed := orders_for(mail))]

    def is_over():
        return site.sql("SELECT status FROM games_game") == [("ended",)]

    for number in range(300):
        waiting = wait_for("someone to be asked", lambda: is_over() or asked())
        if waiting is True:
            print(f"The game took {number} replies.")
            return
        player, mail, typed = waiting[0]
        print(player.name, mail["Subject"], typed)
        player.reply(typed, mail)
        wait_for(f"the answer to {typed!r}", lambda who=player, old=mail: newest(who) not in (None, old))
    raise AssertionError(f"the game never ends: {words_of(mail)}")


def test_a_whole_game_through_a_mailbox_with_no_link(provider, family):
    ann, ben, cat = family
    with Site(CLUE_URL="", CLUE_COLLECT_SECONDS="0.1", **provider.settings()) as site:
        provider.empty()
        site.start()
        request = ann.compose("new game with 1 sharp bot, movement nine_moves, notebook deduce", subject="Sunday")
        request["Cc"] = f"Ben <{ben.address}>, Cat <{cat.address}>, {GONE}"
        ann.send(request)
        ann.answers("asked for in your name", "confirm")
        ben.answers("invites you", "join as plum")
        cat.answers("invites you", "no")
        wait_for("their answers", lambda: not site.sql("SELECT id FROM games_guest WHERE state = 'invited'"))
        ann.answers("waits for your word", "start")
        ben.waits_for("Your cards")
        assert site.sql(f"SELECT standing FROM games_address WHERE email = '{GONE}'") == [("bouncing",)]

        play_to_the_end(site, [ann, ben])
        record = site.record(site.sql("SELECT id FROM games_game")[0][0])
        assert record["events"][-1]["winner"]
        assert {"scarlet", "plum"} <= {event["token"] for event in record["events"] if event.get("by") == "walk"}
        assert not site.sql("SELECT id FROM games_inbound WHERE outcome = 'refused' OR state != 'handled'")
        for player in (ann, ben):
            wait_for("the closing mail", lambda who=player: any(record["seed"] in text_of(m) for m in who.mails))
        assert not any("http" in text_of(mail) for person in family for mail in person.mails)
        (site.folder / "record.json").write_text(json.dumps(record))
        site.run("verifygame", "record.json")
        assert site.stop() == 0
        assert "Traceback" not in site.log


def test_replies_reach_the_listener_behind_a_mail_server(provider, family):
    ann, ben, _ = family
    given = provider.settings() | {"CLUE_ADDRESS": f"clue@{MX_DOMAIN}", "IMAP_URL": ""}
    with Site(CLUE_SMTP_LISTEN=f"{LOOPBACK}:{provider.mx_port}", **given) as site:
        site.smtp_port = provider.mx_port
        site.start()
        assert "Mail is ready." in site.run("checkmail")
        request = ann.compose("new game with 1 bot", f"clue@{MX_DOMAIN}")
        request["Cc"] = ben.address
        ann.send(request)
        ann.answers("asked for in your name", "confirm")
        ben.answers("invites you", "join")
        ann.answers("Your cards", "I suggest Plum with the Rope in the Lounge")
        ann.waits_for("Understood")
        ann.send(ann.compose("hello", f"someone@{MX_DOMAIN}"))
        ann.waits_for("takes mail only for")  # in Postfix's bounce
        senders = {sender for (sender,) in site.sql("SELECT envelope_from FROM games_inbound")}
        assert senders == {f"clue@{MX_DOMAIN}", ann.address, ben.address}
