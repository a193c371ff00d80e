"""Collection from Dovecot, in this process."""

import imaplib
import socket
import time
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from games.inbound import imap, mailbox
from games.inbound.mailbox import Mailbox
from games.messages.inbound import MailTooBig
from games.models import Inbound
from games.models.mailbox import Bookmark
from games.services.clocks import heartbeat
from tests.helpers import Inbox, start_party, work
from tests.servers import LOOPBACK
from tests.servers.postfix import FOREIGN


@pytest.fixture
def box(provider, use_mailbox, settings, db):
    """The site's mailbox, as another mail program sees it. Mail out stays in this process."""
    backend = settings.EMAIL_BACKEND
    use_mailbox()
    settings.EMAIL_BACKEND = backend
    provider.empty()
    with provider.imap() as client:
        yield client


@pytest.fixture
def party(box):
    return start_party()


def put(box, mail, folder="INBOX", flags=None, ago=0):
    assert box.append(folder, flags, imaplib.Time2Internaldate(time.time() - ago), mail.as_bytes())[0] == "OK"


def collected():
    """How many mails a collection stores."""
    had = Inbound.objects.count()
    assert imap.collect()
    work()
    return Inbound.objects.count() - had


def test_a_reply_is_played_once_even_if_someone_has_read_it(box, party):
    assert collected() == 0
    put(box, party.ann.draft("library"), flags="\\Seen")
    assert (collected(), collected()) == (1, 0)
    assert party.ann.view.step == "suggest"


@pytest.mark.parametrize(
    ("folder", "is_read"), [("Quarantine", True), ("Spam", True), ("Sent", False), ("Recipes/Spam", False)]
)
def test_spam_folders_are_known_by_their_mark_or_their_name(box, party, folder, is_read):
    box.create(folder)
    put(box, party.ann.draft("library"), folder)
    assert collected() == is_read


def test_a_reply_that_is_filed_in_a_folder_named_by_its_key_is_read(box, party):
    box.create(folder := party.ann.row.reply_key)
    put(box, party.ann.draft("library"), folder)
    assert collected() == 1


def test_a_spam_folder_that_will_not_open_does_not_stop_the_inbox(box, party, monkeypatch, caplog):
    monkeypatch.setattr(Mailbox, "folders", lambda _: ["INBOX", "Lost/Spam"])
    put(box, party.ann.draft("library"))
    assert (collected(), collected()) == (1, 0)
    assert caplog.text.count("cannot be opened") == 1


def test_a_server_that_offers_id_is_told_our_name(box, monkeypatch):
    commands, xatom = [], imaplib.IMAP4.xatom
    monkeypatch.setattr(imaplib.IMAP4, "xatom", lambda *given: commands.append((given[1], xatom(*given)[0])))
    assert collected() == 0 and commands == [("ID", "OK")]


def test_a_refused_sign_in_is_tried_less_and_less_often(box, provider, settings, time_machine):
    settings.IMAP_URL = provider.url("imap", password="not it")
    tries, connect = [], mailbox._connect
    time_machine.move_to(timezone.now(), tick=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(mailbox, "_connect", lambda account: tries.append(account) or connect(account))
        for _ in range(45):  # a quarter of an hour
            assert not imap.collect()
            time_machine.shift(20)
    assert len(tries) == 4


def test_a_reply_that_is_moved_out_of_spam_is_not_played_again(box, party):
    put(box, party.ann.draft("library"), "Quarantine")
    assert collected() == 1
    box.select("Quarantine")
    assert box.copy("1", "INBOX")[0] == "OK"
    assert collected() == 0


def test_replies_are_taken_in_the_order_of_their_arrival_whatever_their_folder(box, party):
    put(box, party.ann.draft("green with the rope"), ago=10)
    put(box, party.ann.draft("library"), "Quarantine", ago=600)
    assert collected() == 2
    assert party.events("suggested")
    assert Inbound.objects.earliest("id").received < timezone.now() - timedelta(minutes=9)


def test_other_mail_is_neither_stored_nor_touched(box, party):
    shop, dinner = Inbox("Shop").compose("New game in stock!"), party.ann.compose("kitchen", subject="Re: dinner")
    shop["List-Id"], dinner["In-Reply-To"] = "<offers.shop.example>", "<dinner@family.example>"
    others = [
        shop,
        dinner,
        party.ann.compose("Shall we meet at the library on Friday? Bring the photos.", subject="Friday"),
        party.ann.compose("yes"),
        Inbox("Stranger").compose("status"),
        Inbox("Stranger").compose("new game", to="someone@game.example"),
    ]
    for mail in (*others, party.ann.draft("library")):
        put(box, mail)
    assert collected() == 1
    box.select("INBOX", readonly=True)
    assert box.search(None, "UNSEEN UNDELETED UNFLAGGED")[1] == [b"1 2 3 4 5 6 7"]


def test_mail_with_no_key_is_taken_when_it_is_about_the_game(box, party):
    request = Inbox("Zoe").compose("", subject="New game")
    request["Cc"] = "yan@example.com"
    to_all = Inbox("Yan").compose("join", subject="Re: Sunday")
    to_all["In-Reply-To"] = request["Message-ID"]
    to_from = party.ben.draft("status")
    to_from.replace_header("To", "CLUE@game.example")
    for mail in (request, party.ann.compose("status"), party.cat.compose("I am lost", subject="Clue"), to_from):
        put(box, mail)
    assert collected() == 4
    put(box, to_all)
    assert collected() == 1


def test_a_request_from_long_before_the_first_collection_is_left(box):
    put(box, Inbox("Zoe").compose("new game"), ago=30 * 24 * 3600)
    assert collected() == 0
    assert collected() == 0


def test_a_folder_that_is_numbered_afresh_is_read_afresh(box, party):
    box.create("Junk")
    for _ in range(2):
        put(box, party.ben.draft("status"), "Junk")
    assert collected() == 2
    assert box.delete("Junk")[0] == box.create("Junk")[0] == "OK"
    put(box, party.ann.draft("library"), "Junk")
    assert collected() == 1


def test_a_photo_is_fetched_whole_and_a_mail_past_the_limit_is_answered(box, party, monkeypatch):
    for limit, typed in ((imap.MAX_MAIL_BYTES, "library"), (imap.FIRST_LOOK, "green with the rope")):
        monkeypatch.setattr(imap, "MAX_MAIL_BYTES", limit)
        mail = party.ann.draft(typed)
        mail.add_attachment(bytes(imap.FIRST_LOOK), "image", "jpeg", filename="cat.jpg")
        put(box, mail)
        assert collected() == 1
    assert len(Inbound.objects.earliest("id").raw) > imap.FIRST_LOOK * 4 / 3
    assert party.ann.view.step == "suggest" and MailTooBig.text in party.ann.reads


def test_a_mail_that_raises_holds_up_no_other_and_is_tried_again(box, party, monkeypatch):
    def fussy(raw, **how):
        assert b"ann@" not in raw
        return receive(raw, **how)

    receive = imap.receive
    put(box, party.ann.draft("library"))
    put(box, party.ben.draft("status"))
    monkeypatch.setattr(imap, "receive", fussy)
    assert collected() == 1
    monkeypatch.setattr(imap, "receive", receive)
    assert collected() == 1
    assert party.ann.view.step == "suggest"
    assert not any(mark.troubled for mark in Bookmark.objects.all())


def test_nothing_is_lost_while_the_database_is_away(box, party, monkeypatch):
    def away(*_, **__):
        raise OperationalError

    put(box, party.ann.draft("library"))
    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(imap, "receive", away)
        imap.collect()
    assert collected() == 1


def test_a_connection_that_died_in_a_sleep_is_opened_again(box, party):
    assert collected() == 0
    imap._collector.mailbox.box.client.sock.shutdown(2)
    put(box, party.ann.draft("library"))
    assert collected() == 1


def test_a_wrong_password_is_logged_once_and_counts_as_no_collection(box, provider, settings, caplog):
    settings.IMAP_URL = provider.url("imap", password="hunter2")
    assert not imap.collect() and not imap.collect()
    assert caplog.text.count("app password") == 1 and "hunter2" not in caplog.text
    assert heartbeat.last(heartbeat.COLLECT) is None
    settings.IMAP_URL = provider.url("imap", FOREIGN)
    assert imap.collect() and heartbeat.last(heartbeat.COLLECT)


def test_a_server_that_hangs_times_out(db, settings, caplog):
    with socket.create_server((LOOPBACK, 0)) as silent:
        settings.EMAIL_TIMEOUT, settings.IMAP_URL = 0.2, f"imap://{LOOPBACK}:{silent.getsockname()[1]}"
        assert not imap.collect()
    assert "did not answer in time" in caplog.text
