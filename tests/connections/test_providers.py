"""Postmark and Mailgun, through Anymail's own backends and views."""

import re
import runpy
import urllib.request
from email.utils import parseaddr

import pytest
from anymail.backends.base import AnymailBaseBackend
from anymail.signals import AnymailTrackingEvent
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError
from django.test import Client

from clue_site.providers import PROVIDERS
from clue_site.settings import base
from games.inbound import providers
from games.messages.inbound import MailTooBig
from games.models import Address, Inbound, Mail
from games.outbound.compose import compose
from games.outbound.transport import METADATA, hand_over
from tests.connections.stand_ins import SECRET, Mailgun, Postmark, basic
from tests.helpers import start_party, text_of, words_of, work
from tests.servers import LOOPBACK, ROOT, Site, wait_for
from tests.servers.site import HTTP

ANN, BEN = "ann@example.com", "ben@example.com"
BOTH = pytest.mark.parametrize("esp", [Postmark, Mailgun], indirect=True)
FORMS = [(Postmark, "raw"), (Postmark, "parsed"), (Mailgun, "raw"), (Mailgun, "raw multipart"), (Mailgun, "parsed")]


@pytest.fixture
def read_settings(monkeypatch):
    def read(**variables):
        monkeypatch.setattr(base, "CLUE_POST_OFFICE", not (variables.get("CLUE_ESP") or variables.get("EMAIL_URL")))
        for name, value in (dict.fromkeys(("EMAIL_URL", "IMAP_URL", "CLUE_ESP"), "") | variables).items():
            monkeypatch.setenv(name, value)
        return {k: v for k, v in runpy.run_path(str(ROOT / "clue_site/settings/mail.py")).items() if k.isupper()}

    return read


@pytest.fixture
def esp(request, read_settings, settings, db):
    with request.param() as stand_in:
        for name, value in read_settings(**stand_in.settings).items():
            setattr(settings, name, value)
        yield stand_in


def post(path, content_type, body, secret=SECRET):
    headers = {"Authorization": basic(secret)} if secret else {}
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    status = client.generic("POST", path, body, content_type, headers=headers).status_code
    work()
    return status


def anns_reply(esp, typed):
    party = start_party()
    return party, party.ann.draft(typed, esp.inbox(ANN)[0])


@BOTH
def test_a_mail_keeps_its_key_its_headers_and_its_board_and_is_not_tracked(esp):
    start_party()
    (mail,), row = esp.inbox(ANN), Mail.objects.get(address__email=ANN)
    assert row.state == "sent" and mail["Message-ID"] == row.message_id
    assert mail["Reply-To"] == f"clue+{row.reply_key}@game.example"
    assert all(mail[name] for name in ("List-Id", "List-Unsubscribe", "References", "Auto-Submitted"))
    pictures = {part["Content-ID"].strip("<>"): part.get_content() for part in mail.walk() if part["Content-ID"]}
    assert pictures and set(pictures) == set(re.findall(r'"cid:([^"]+)', text_of(mail, "html")))
    assert all(picture.startswith(b"\x89PNG") for picture in pictures.values())
    assert not esp.tracks(mail)


@pytest.mark.parametrize(("esp", "form"), FORMS, indirect=["esp"])
def test_a_reply_is_played_once_however_often_it_is_posted(esp, form):
    party, reply = anns_reply(esp, "library\nsay Grüße 🕵")
    del reply["Message-ID"]
    assert [post(*esp.inbound(reply, ANN, form)) for _ in range(2)] == [200, 200]
    assert party.ann.view.step == "suggest" and party.row.messages.filter(text="Grüße 🕵").count() == 1
    assert Inbound.objects.values_list("envelope_from", "envelope_to").get() == (ANN, reply["To"])


@pytest.mark.parametrize(("esp", "form"), [pair for pair in FORMS if pair[1] == "parsed"], indirect=["esp"])
def test_a_parsed_reply_with_only_html_is_played(esp, form):
    party, reply = anns_reply(esp, "")
    reply.set_content(f"<div>library</div><blockquote>{text_of(esp.inbox(ANN)[0], 'html')}</blockquote>", "html")
    assert post(*esp.inbound(reply, ANN, form)) == 200
    assert party.ann.view.step == "suggest"


@pytest.mark.parametrize(("esp", "form"), [(Mailgun, "raw"), (Mailgun, "raw multipart")], indirect=["esp"])
def test_raw_mail_is_stored_byte_for_byte(esp, form):
    _, reply = anns_reply(esp, "")
    reply.set_content("say Grüße", charset="latin-1", cte="8bit")
    assert post(*esp.inbound(reply, ANN, form)) == 200
    assert bytes(Inbound.objects.get().raw) == reply.as_bytes()


@pytest.mark.parametrize(("esp", "form"), [(Postmark, "raw"), (Mailgun, "raw multipart")], indirect=["esp"])
def test_a_photo_gets_in_though_no_other_route_takes_so_much(esp, form):
    party, reply = anns_reply(esp, "library")
    reply.add_attachment(bytes(2_200_000), "image", "jpeg", filename="cat.jpg")
    path, content_type, body = esp.inbound(reply, ANN, form)
    assert post(path, content_type, body) == 200
    assert party.ann.view.step == "suggest"
    assert post("/healthz", content_type, body) == 400 != post("/healthz", content_type, b"")


@pytest.mark.parametrize("esp", [Postmark], indirect=True)
def test_a_mail_past_the_limit_is_answered(esp, monkeypatch):
    monkeypatch.setattr(providers, "MAX_MAIL_BYTES", 500)
    party, reply = anns_reply(esp, "library")
    assert post(*esp.inbound(reply, ANN)) == 200
    assert party.ann.view.step == "move" and MailTooBig.text in words_of(esp.inbox(ANN)[-1])


@BOTH
def test_machine_mail_is_not_played_and_other_peoples_is_not_kept(esp):
    party, reply = anns_reply(esp, "library")
    assert post(*esp.inbound(party.ann.compose("new game", "sales@game.example"), ANN)) == 200
    assert post(*esp.inbound(reply, "")) == 200
    assert party.ann.view.step == "move" and Inbound.objects.get().outcome == "machine"


@BOTH
def test_a_mail_that_cannot_be_stored_is_asked_for_again(esp, monkeypatch):
    def away(*_):
        raise OperationalError

    _, reply = anns_reply(esp, "library")
    monkeypatch.setattr(providers, "receive", away)
    assert post(*esp.inbound(reply, ANN)) == 500


@BOTH
def test_a_post_without_the_secret_does_nothing(esp):
    _, reply = anns_reply(esp, "library")
    complaint = "SpamComplaint" if esp.name == "postmark" else "complained"
    for posted in (esp.inbound(reply, ANN), esp.report(esp.inbox(BEN)[0], complaint)):
        assert [post(*posted, secret=secret) for secret in ("", "clue:", f"{SECRET}0")] == [400] * 3
        assert post(posted[0].replace(esp.name, "sendgrid"), *posted[1:]) == 404
    if esp.name == "mailgun":
        esp.signing_key = "another"
        assert post(*esp.inbound(reply, ANN)) == 400
    assert not Inbound.objects.exists() and not Address.objects.exclude(standing="good").exists()


def test_with_no_provider_there_is_no_webhook(db):
    assert post("/anymail/postmark/inbound/", "application/json", b"{}") == 404


@pytest.mark.parametrize(
    ("esp", "kind", "words", "standing"),
    [
        (Postmark, "HardBounce", "smtp;550 5.1.1 User unknown", "bouncing"),
        (Postmark, "SoftBounce", "smtp;552 5.2.2 Mailbox full", "good"),
        (Postmark, "Transient", "", "good"),
        (Postmark, "DMARCPolicy", "smtp;550 5.7.1 Unauthenticated", "good"),
        (Postmark, "SpamNotification", "smtp;554 5.7.1 Looks like spam", "good"),
        (Postmark, "SpamComplaint", "", "complained"),
        (Mailgun, "permanent bounce", "550 5.1.1 User unknown", "bouncing"),
        (Mailgun, "permanent suppress-bounce", "", "bouncing"),
        (Mailgun, "permanent bounce", "552 5.2.2 The account is over quota", "good"),
        (Mailgun, "permanent espblock", "550 Not today", "good"),
        (Mailgun, "temporary generic", "451 Try later", "good"),
        (Mailgun, "permanent suppress-complaint", "", "complained"),
        (Mailgun, "complained", "", "complained"),
    ],
    indirect=["esp"],
)
def test_only_a_dead_address_bounces_and_only_a_reader_complains(esp, kind, words, standing):
    start_party(people=2)
    for _ in range(2):
        assert post(*esp.report(esp.inbox(BEN)[0], kind, words)) == 200
    assert dict(Address.objects.values_list("email", "standing")) == {ANN: "good", BEN: standing}
    told = sum(f"{BEN} came back" in words_of(mail) for mail in esp.inbox(ANN))
    assert told == Mail.objects.filter(state="bounced").count() == (standing == "bouncing")


@BOTH
def test_a_complaint_stops_all_mail_to_that_address_and_the_game_goes_on(esp):
    party, reply = anns_reply(esp, "library, suggest plum with the knife")
    assert post(*esp.report(esp.inbox(BEN)[0], "SpamComplaint" if esp.name == "postmark" else "complained")) == 200
    post(*esp.inbound(reply, ANN))
    post(*esp.inbound(party.ann.draft("done", esp.inbox(ANN)[-1]), ANN))
    assert party.table.turn.seat == "white" and len(esp.inbox(BEN)) == 1


@pytest.mark.parametrize(
    ("name", "posted", "is_dead"),
    [
        ("mailjet", {"event": "bounce", "hard_bounce": False}, False),
        ("mailjet", {"event": "bounce", "hard_bounce": True}, True),
        ("brevo", {"event": "soft_bounce"}, False),
        ("brevo", {"event": "hard_bounce"}, True),
        ("sendgrid", {"event": "bounce", "type": "blocked"}, False),
        ("sendgrid", {"event": "bounce", "type": "bounce"}, True),
    ],
)
def test_a_soft_bounce_is_sent_again_and_marks_nothing(party, settings, name, posted, is_dead):
    settings.CLUE_ESP, metadata = name, {METADATA: party.ben.row.reply_key}
    providers.take_report(
        AnymailTrackingEvent(event_type="bounced", recipient=BEN, metadata=metadata, esp_event=posted)
    )
    assert (party.ben.player.address.standing, party.ben.row.state) == (
        ("bouncing", "bounced") if is_dead else ("good", "queued")
    )


@pytest.mark.filterwarnings("ignore:.*SendGrid")
@pytest.mark.parametrize("name", sorted(PROVIDERS.keys() - {"amazon_ses"}))  # which needs boto3
@pytest.mark.slow
def test_anymail_can_put_a_real_mail_into_each_providers_terms(party, read_settings, settings, monkeypatch, name):
    keys = ("API_KEY", "SECRET_KEY", "SERVER_TOKEN", "API_TOKEN", "PROJECT_ID", "WEBHOOK_SIGNING_KEY", "API_URL")
    given = {f"ANYMAIL_{name.upper()}_{key}": f"http://{LOOPBACK}/" for key in keys}
    for setting, value in read_settings(CLUE_ESP=name, ANYMAIL_WEBHOOK_SECRET=SECRET, **given).items():
        setattr(settings, setting, value)
    message, posts = compose(party.ann.row, None), []

    def build(backend, mail):
        posts.append(str(backend.build_message_payload(mail, backend.send_defaults).serialize_data()))

    monkeypatch.setattr(AnymailBaseBackend, "_send", build)
    hand_over(message)
    assert party.ann.row.reply_key in posts[0] and ("List-Id" in posts[0]) == (name not in ("mailjet", "mailersend"))


INACTIVE = f"You tried to send to a recipient that is inactive. Found inactive addresses: {ANN}. Inactive recipients…"


@pytest.mark.parametrize(
    ("esp", "answer", "state", "error"),
    [
        (Postmark, (422, {"ErrorCode": 406, "Message": INACTIVE}), "bounced", "does not send to this address"),
        (Postmark, (422, {"ErrorCode": 405, "Message": "Out of credits"}), "queued", "Out of credits"),
        (Postmark, (401, {"ErrorCode": 10, "Message": "Bad token"}), "queued", "ANYMAIL_POSTMARK_"),
        (Postmark, (503, {}), "queued", "503"),
        (Mailgun, (400, {"message": "'to' parameter is not a valid address."}), "bounced", "not a valid address"),
        (Mailgun, (400, {"message": "'from' parameter is not a valid address."}), "queued", "'from'"),
        (Mailgun, (429, {"message": "Daily limit exceeded"}), "queued", "Daily limit"),
        (Mailgun, None, "queued", "timed out"),
    ],
    indirect=["esp"],
)
def test_a_refusal_by_the_api(esp, settings, answer, state, error):
    esp.answer, esp.hangs = answer, not answer
    if esp.hangs:
        settings.ANYMAIL = settings.ANYMAIL | {"REQUESTS_TIMEOUT": 0.2}
    start_party(people=2)
    mail = Mail.objects.filter(address__email=ANN).earliest("id")
    assert mail.state == state and error in mail.error
    assert (mail.address.standing == "good") == (state == "queued")


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"CLUE_ESP": "postmark", "ANYMAIL_POSTMARK_SERVER_TOKEN": "t"}, "ANYMAIL_WEBHOOK_SECRET"),
        ({"CLUE_ESP": "postmark", "ANYMAIL_WEBHOOK_SECRET": "clue:short"}, "ANYMAIL_WEBHOOK_SECRET"),
        ({"CLUE_ESP": "Mailgun", "ANYMAIL_WEBHOOK_SECRET": SECRET}, "ANYMAIL_MAILGUN_API_KEY and"),
        ({"CLUE_ESP": "gmail"}, "CLUE_ESP must be one of"),
        ({"CLUE_ESP": "brevo", "ANYMAIL_SEND_DEFAULTS": "[1]"}, "ANYMAIL_SEND_DEFAULTS"),
        ({"IMAP_URL": "imaps://mail.example"}, "Set EMAIL_URL"),
        ({"EMAIL_URL": "mail.example"}, "EMAIL_URL cannot be read"),
        ({"CLUE_COLLECT_SECONDS": "600"}, "CLUE_COLLECT_SECONDS"),
    ],
)
def test_the_site_does_not_start_on_settings_that_cannot_work(read_settings, variables, named):
    with pytest.raises(ImproperlyConfigured, match=named):
        read_settings(**variables)


@pytest.mark.parametrize("kind", [Postmark, Mailgun])
@pytest.mark.servers
def test_checkmail_and_a_turn_against_the_real_server(kind):
    def arrives(mail, sender="clue@game.example"):
        path, content_type, body = esp.inbound(mail, sender)
        headers = {"Content-Type": content_type, "Authorization": basic(SECRET)}
        HTTP.open(urllib.request.Request(site.url + path, body, headers), timeout=60).close()

    with kind() as esp, Site(**esp.settings) as site:
        esp.on_mail = lambda mail: parseaddr(mail["To"])[1].endswith("@game.example") and arrives(mail)
        site.start()
        assert "Mail is ready." in site.run("checkmail")
        _, (ann, *_) = site.new_game(people=3)
        opening = wait_for("the opening mail", lambda: esp.inbox(ann.address))[0]
        arrives(ann.draft("I suggest Plum with the Rope in the Lounge", opening), ann.address)
        assert "Understood" in words_of(wait_for("the answer", lambda: esp.inbox(ann.address)[1:])[0])
