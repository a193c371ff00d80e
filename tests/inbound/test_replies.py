from email.message import EmailMessage
from email.utils import parseaddr
from random import Random

import pytest
from django.core import mail as django_mail

from games.inbound import handle
from games.inbound.receive import receive
from games.messages.guesses import NotUnderstood
from games.models import Address, ChatMessage, Inbound, Mail
from games.services.dispatch import replies
from tests.helpers import Inbox, pass_time, work

MOVE = "library, plum with the rope"


def played(party):
    return [event.cards for event in party.events("suggested")] == [("plum", "rope", "library")]


def without(mail, *headers):
    for header in headers:
        del mail[header]
    return mail


def with_header(mail, name, value):
    without(mail, name)[name] = value
    return mail


def test_a_repeat_is_dropped(party):
    reply = party.ann.draft("say hello")
    party.ann.send(reply)
    assert party.ann.send(reply) is None and Inbound.objects.count() == 1


def test_a_repeat_with_no_message_id_is_known_by_its_content(party):
    reply = without(party.ann.draft(MOVE), "Message-ID")
    party.ann.send(reply)
    assert party.ann.send(with_header(reply, "Received", "from another relay")) is None
    assert party.ann.send(without(party.ann.draft("done"), "Message-ID")) and party.table.turn.seat == "mustard"


def test_the_quote_is_never_read(party):
    assert party.ann.reply("") and party.ann.was_told(NotUnderstood)
    assert not party.events("moved") and not ChatMessage.objects.exists()


def test_a_games_replies_are_handled_in_order_of_arrival(party):
    drafts = [party.ann.draft(typed) for typed in ("library", "plum with the rope")]
    _, second = (receive(draft.as_bytes(), party.ann.address, draft["To"]) for draft in drafts)
    handle.handle_in_order(second.id)
    assert played(party)


def html_only(reply):
    reply.set_content(f"<div>{MOVE}</div><blockquote>Example: hall, green, knife</blockquote>", "html")


def photo(reply):
    reply.add_attachment(b"\x89PNG" + bytes(5000), "image", "png", filename="cat.png")


def our_mail_attached(reply):
    ours = EmailMessage()
    ours.set_content("hall, green with the knife")
    reply.add_attachment(ours)


def in_the_subject(reply):
    reply.set_content("")
    with_header(reply, "Subject", MOVE)


@pytest.mark.parametrize(
    "as_sent",
    [
        html_only,
        photo,
        our_mail_attached,
        in_the_subject,
        lambda reply: reply.set_content(f"Hi Zoë,\n{MOVE}", charset="latin-1", cte="quoted-printable"),
        lambda reply: reply.set_content(MOVE, charset="utf-16", cte="base64"),
        lambda reply: reply.set_content("library, plum \nwith the rope", params={"format": "flowed"}),
        lambda reply: with_header(reply, "To", "clue@game.example"),
        lambda reply: without(with_header(reply, "To", "clue@game.example"), "In-Reply-To"),
        lambda reply: without(with_header(reply, "To", str(reply["To"]).upper()), "In-Reply-To").set_content(MOVE),
        lambda reply: with_header(reply, "From", "ANN@EXAMPLE.COM"),
        lambda reply: without(reply, "Message-ID", "Date"),
        lambda reply: with_header(reply, "X-Auto-Response-Suppress", "All"),
    ],
)
def test_a_reply_as_clients_really_send_it_is_played(party, as_sent):
    reply = party.ann.draft(MOVE)
    as_sent(reply)
    party.ann.send(reply)
    assert played(party)


def test_the_envelopes_key_counts_before_any_other(party):
    reply = party.ben.draft("dining, done", party.ann.last)
    party.ben.send(with_header(reply, "To", parseaddr(party.ben.last["Reply-To"])[1]))
    assert party.ben.player.seat.plan


@pytest.mark.parametrize(
    ("typed", "cause"), [("la " * 6000, "16 KB"), ("status\nhelp\nhistory\n" * 8, "20 orders")], ids=["text", "orders"]
)
def test_a_reply_past_a_limit_is_refused_with_the_cause(party, typed, cause):
    assert cause in party.ann.reply(f"{MOVE}\n{typed}")
    assert not party.events("moved")


def test_thanks_gets_no_answer_when_nothing_is_asked(party):
    assert party.ben.reply("Thank you! 👍") is None
    assert party.ann.reply("Thank you! 👍") and party.ann.was_told(NotUnderstood)


@pytest.mark.parametrize(("header", "value"), [("Auto-Submitted", "auto-replied"), ("Precedence", "bulk")])
def test_machine_mail_is_neither_played_nor_answered(party, header, value):
    assert party.ann.send(with_header(party.ann.draft(MOVE), header, value)) is None
    assert not party.events("moved")


def test_a_clients_unsubscribe_button_works_though_it_is_marked_as_a_machine(party):
    request = party.ben.compose("Sent for you by your mail client.", party.ben.draft("")["To"], "unsubscribe")
    party.ben.send(with_header(request, "Auto-Submitted", "auto-replied"))
    assert party.ben.player.absence == "unsubscribed"


def bounce_of(mail, status):
    return (
        "From: MAILER-DAEMON@relay.example\nTo: clue@game.example\nSubject: Undelivered Mail\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\nContent-Type: text/plain\n\nSorry.\n--b\nContent-Type: message/delivery-status\n\n"
        "Reporting-MTA: dns; relay.example\n\nFinal-Recipient: rfc822; ben@example.com\n"
        f"Action: failed\nStatus: {status}\n"
        f"\n--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: {mail and mail['Message-ID']}\n\n--b--\n"
    ).encode()


@pytest.mark.parametrize(
    ("status", "ours", "standing"), [("5.1.1", True, "bouncing"), ("5.2.2", True, "good"), ("5.1.1", False, "good")]
)
def test_only_a_permanent_bounce_of_our_own_mail_marks_the_address(party, status, ours, standing):
    receive(bounce_of(party.ben.last if ours else None, status), "", "clue@game.example")
    work()
    assert Address.objects.get(email=party.ben.address).standing == standing
    assert len(django_mail.outbox) == 4 + ours  # the host is told


@pytest.mark.parametrize(
    "text", ["I am out of the office.", "I am away until 20 January.", "Note: I read mail on Mondays only."]
)
@pytest.mark.slow
def test_an_unmarked_auto_responder_ends_in_silence_and_orders_still_work(party, text):
    answers = [party.ben.reply(text) for _ in range(20)]
    answered = [answer for answer in answers if answer]
    assert 10 <= len(answered) <= 11 and not any(answers[11:])
    assert "I will answer no more" in answered[-1] and "auto-responder" in party.ann.last["Subject"]
    assert party.ben.reply("dining, plum with the rope") and party.ben.player.seat.plan


def test_a_stranger_gets_no_answer_and_a_player_with_no_key_gets_their_mail_again(party):
    stranger = Inbox("Max")
    assert stranger.send(stranger.compose(MOVE)) is None
    assert "nothing was played" in party.ann.send(party.ann.compose(MOVE))
    party.ann.reply(MOVE)
    assert played(party)


@pytest.mark.parametrize("confirmed_from_the_alias", [False, True])
def test_a_reply_from_an_alias_waits_for_the_player_and_is_then_remembered(party, confirmed_from_the_alias):
    alias = Inbox("Ann", "ann@work.example")
    alias.reply(MOVE, party.ann.last)
    assert not party.events("moved") and "ann@work.example" in party.ann.reads
    (alias if confirmed_from_the_alias else party.ann).reply("confirm", party.ann.last)
    assert played(party)
    alias.reply("done", party.ann.last)
    assert party.table.turn.seat == "mustard" and not alias.mails


def test_someone_with_a_forwarded_mail_cannot_confirm_themselves_or_flood_the_player(party):
    other, forwarded = Inbox("Max"), party.ann.last
    for typed in (MOVE, "confirm", "yes", "status", "help"):
        other.reply(typed, forwarded)
    assert not party.events("moved") and not other.mails and len(party.ann.mails) == 1 + 3
    party.ann.reply("no")
    assert not Inbound.objects.filter(state="held").exists() and not party.events("moved")


def test_yes_answers_only_the_mail_that_asked(party):
    opening = party.ann.last
    party.ann.reply("accuse plum with the knife in the library")
    question = party.ann.last
    party.ann.reply("yes", opening)
    assert not party.events("accused")
    party.ann.reply("yes", question)
    assert party.row.winner == "scarlet"


def test_a_mail_that_keeps_raising_is_given_up_and_its_game_goes_on(party, clock, monkeypatch):
    reply = party.ann.draft(MOVE)
    inbound = receive(reply.as_bytes(), party.ann.address, reply["To"])
    monkeypatch.setattr(replies, "carry_out", lambda *_: 1 / 0)
    for _ in range(5):
        handle.handle_in_order(inbound.id)
    monkeypatch.undo()
    assert Inbound.objects.get().state == "failed" and Mail.objects.last().kind == "apology"
    Inbound.objects.update(attempts=0)
    pass_time(clock, hours=25)
    assert party.table.turn.seat != "scarlet"


@pytest.mark.slow
def test_no_bytes_crash_the_inbound_path_or_make_a_move(party):
    luck = Random(5)
    whole = party.ann.draft("Chère table,\nsay bonne chance à tous")  # it is her turn, and the quote holds an example
    photo(whole)
    raw = whole.as_bytes()
    for run in range(120):
        damaged = bytearray(raw.replace(b"Message-ID: <", b"Message-ID: <%d" % run))
        for _ in range(luck.randint(1, 12)):
            at = luck.randrange(luck.choice([400, 1200, len(damaged)]))
            damaged[at : at + luck.randint(0, 9)] = luck.choice(
                [luck.randbytes(6), b"\0", b"\r\n", b"=?x?b?", b"\xff\xfe"]
            )
        envelope = luck.choice([whole["To"], "", luck.randbytes(9).decode("latin-1")])
        receive(luck.choice([bytes(damaged)] * 9 + [luck.randbytes(300)]), luck.choice([None, "", "\0"]), envelope)
        work()
    assert not Inbound.objects.filter(state__in=["waiting", "failed"]).exists()
    assert not party.events("moved")
