import pytest

from games.models import Game, Inbound, LocalMail
from games.orders.help import help_for
from games.rules import Options, load_edition
from games.rules.options import OPTIONS
from tests.helpers import start_party
from tests.web.tabs import Tab


@pytest.fixture(autouse=True)
def post_office(db, clock, settings):
    settings.EMAIL_BACKEND = "games.outbound.post_office.PostOfficeBackend"


def inbox(name):
    return Tab(f"/post-office/{LocalMail.objects.filter(recipient=f'{name}@example.com').latest('id').id}/")


def test_one_click_starts_a_game_and_the_mails_own_example_plays():
    tab = Tab("/").press("Play against two bots").go()
    assert "robin@example.com" in tab.words("#reply")
    assert sorted(Game.objects.get().seats.values_list("bot", flat=True)) == ["", "easy", "normal"]
    tab.go(tab.values("#reply .hint a", "href")[0]).press("Send reply").go()
    assert Game.objects.get().events.filter(type="moved").exists()
    assert tab.words("#inbox [aria-current]") == tab.words("#inbox li:first-child")


def test_a_reply_takes_the_real_path_and_is_played_once():
    party = start_party()
    inbox("ann").press("Send reply", body="hall, plum with the pipe").send_again()
    assert b"> " in bytes(Inbound.objects.get().raw)
    assert len(party.events("suggested")) == 1 and not party.ann.player.seat.plan


def test_a_button_in_the_mail_fills_in_the_reply():
    party = start_party()
    party_mail = inbox("ann").go("html/")
    assert party_mail.values("img", "src")[0].startswith("data:image/")
    assert "script-src" not in party_mail.response["Content-Security-Policy"]
    party_mail.go(party_mail.values("a[href*='?body=']", "href")[0]).press("Send reply")
    assert party.events("moved")


def test_skipping_twice_by_one_form_passes_one_deadline():
    party = start_party()
    tab = inbox("ann").press("Skip to the next deadline").send_again()
    assert "no deadline was skipped" in tab.words()
    assert [detective.player.timeouts for detective in party.detectives] == [1, 0, 0, 0]
    assert "a stand-in played your turn" in inbox("ann").words("#text")


def test_a_new_mail_asks_for_a_game():
    tab = Tab("/post-office/write/").press("Send").go()
    assert Game.objects.get().host.email == "ann@example.com" and "ann@example.com" in tab.words("#reply")


@pytest.mark.parametrize(
    ("field", "typed"),
    [("sender", "Ann"), ("sender", "a@b.example, c@d.example"), ("to", "x@y.example"), ("cc", "é@é")],
)
def test_a_new_mail_with_a_bad_address_is_not_sent(field, typed):
    assert Tab("/post-office/write/").press("Send", **{field: typed}).words(".errorlist")
    assert not Inbound.objects.exists()


@pytest.mark.parametrize(
    ("setting", "environ"),
    [
        ({"CLUE_POST_OFFICE": False}, {}),
        ({"CLUE_URL": "https://game.example"}, {}),
        ({}, {"REMOTE_ADDR": "192.0.2.7"}),
        ({"ALLOWED_HOSTS": ["*"]}, {"HTTP_HOST": "tunnel.example"}),
        ({}, {"HTTP_X_FORWARDED_FOR": "127.0.0.1"}),
        ({}, {"HTTP_FORWARDED": "for=192.0.2.7"}),
        ({}, {"HTTP_CF_CONNECTING_IP": "192.0.2.7"}),
    ],
)
def test_it_exists_only_without_real_mail_and_only_for_this_machine(client, settings, setting, environ):
    letter = LocalMail.objects.create(recipient="ann@example.com", raw=b"Subject: x\r\n\r\nhello").id
    assert client.get(f"/post-office/{letter}/", HTTP_HOST="localhost").status_code == 200
    for name, value in setting.items():
        setattr(settings, name, value)
    environ = {"HTTP_HOST": "localhost"} | environ
    for page in ("", "pulse/", "start/", "wait/", "write/", f"{letter}/", f"{letter}/html/", f"{letter}/skip/"):
        assert {ask(f"/post-office/{page}", **environ).status_code for ask in (client.get, client.post)} == {404}
    assert "post-office" not in client.get("/", **environ).text


def test_how_to_play_has_every_order_and_option():
    words = Tab("/how-to-play/").words()
    assert all(entry.meaning in words for entry in help_for(load_edition("classic"), Options(), host=True))
    assert all(meaning in words for option in OPTIONS.values() for meaning in option.values.values())
