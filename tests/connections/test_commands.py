"""`setup` and `checkmail`. Whatever connects is pointed at the tests' own Postfix and Dovecot."""

import io
import subprocess
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from clue_site.environment import read_dot_env
from clue_site.mail_urls import read_account
from games.management.commands import checkmail, setup
from games.models import Game
from games.rules.options import Options
from games.services.accounts.people import address_for
from games.services.clocks import heartbeat
from games.services.gameplay import deal
from tests.connections.people import Reader
from tests.helpers import work
from tests.servers import LOOPBACK, Site, free_port
from tests.servers.postfix import FOREIGN, LOSES_PLUS, NO_PLUS, PASSWORD


@pytest.fixture
def set_up(tmp_path, monkeypatch, capsys):
    """Types the answers, and returns what `.env` then holds. It connects to nothing."""

    def run(*answers, flags=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{answer}\n" for answer in answers)))
        call_command("setup", "--no-check", *flags)
        return read_dot_env(tmp_path / ".env")

    monkeypatch.chdir(tmp_path)
    return run


@pytest.fixture
def check(use_mailbox, monkeypatch, db):
    """Returns all that `checkmail` says."""

    def run(*flags):
        said = io.StringIO()
        try:
            call_command("checkmail", *flags, stdout=said)
        except CommandError as failure:
            said.write(f"FAILED {failure}")
        return said.getvalue()

    monkeypatch.setattr(checkmail, "LOOK_EVERY", 0.05)
    use_mailbox()
    return run


def accounts(saved):
    found = (read_account(name, saved[name]) for name in ("EMAIL_URL", "IMAP_URL"))
    return [(account.security, account.server, account.user, account.password) for account in found]


def test_setup_mends_a_broken_file_and_checks_it(provider):
    with Site(SSL_CERT_FILE=str(provider.certificate)) as site:
        del site.env["EMAIL_URL"], site.env["CLUE_ADDRESS"]
        (site.folder / ".env").write_text("EMAIL_URL=nonsense\n")
        servers = [f"{name}+tls://{LOOPBACK}:{provider.ports[f'{name}_tls']}" for name in ("smtp", "imap")]
        how = {"env": site.env, "cwd": site.folder, "capture_output": True, "text": True, "timeout": 180}
        for password, status, said in ((f"{PASSWORD} ", 1, "ends with a space"), (PASSWORD, 0, "Mail is ready.")):
            typed = "\n".join(["clue@game.example", *servers, password, ""])
            done = subprocess.run([*site.command, "setup"], input=typed, check=False, **how)
            assert done.returncode == status and said in done.stdout + done.stderr
            assert done.stderr.count("\n") == status and PASSWORD not in done.stdout
            assert ("Run setup again" in done.stdout) == ("want an app password" in done.stderr) == bool(status)


def test_a_known_provider_needs_only_an_address_and_an_app_password(set_up, capsys):
    saved = set_up(" Sunday Clue <Sunday.Clue@Gmail.com> ", "abcd efgh\xa0ijkl mnop ")
    assert saved["CLUE_ADDRESS"] == "sunday.clue@gmail.com"
    assert accounts(saved) == [
        ("ssl", "smtp.gmail.com:465", "sunday.clue@gmail.com", "abcdefghijklmnop"),
        ("ssl", "imap.gmail.com:993", "sunday.clue@gmail.com", "abcdefghijklmnop"),
    ]
    assert "apppasswords" in capsys.readouterr().out
    assert accounts(set_up("clue@me.com", "ab-cd")) == [
        ("tls", "smtp.mail.me.com:587", "clue@me.com", "ab-cd"),
        ("ssl", "imap.mail.me.com:993", "clue", "ab-cd"),
    ]
    assert accounts(set_up("clue@family.example", "FastMail", "x"))[0][1] == "smtp.fastmail.com:465"


def test_an_own_domain_is_asked_for_its_sign_in_name(set_up, monkeypatch):
    monkeypatch.setattr(setup, "getpass", input)
    monkeypatch.setattr(setup, "sys", SimpleNamespace(stdin=SimpleNamespace(isatty=lambda: True)))
    saved = set_up("clue@family.example", "icloud", "sunday@icloud.com", "x")
    assert [user for _, _, user, _ in accounts(saved)] == ["sunday@icloud.com", "sunday"]


@pytest.mark.parametrize("domain", ["hotmail.com.br", "outlook.com.au", "live.com.mx", "outlook.co.id", "live.fr"])
def test_microsofts_domains_are_known(set_up, domain):
    with pytest.raises(CommandError, match=r"cannot use Outlook\.com"):
        set_up(f"clue@{domain}")


@pytest.mark.parametrize("password", [PASSWORD, "${HOME} %41", " spaces ", "Schlüssel 🔑", "'#'", "a=b\\n"])
def test_any_password_is_read_back_as_it_was_typed(set_up, password):
    saved = set_up("clue@game.example", "mail.example:587", "mail.example", password, flags=["--user", "u:1"])
    assert accounts(saved) == [
        ("tls", "mail.example:587", "u:1", password),
        ("ssl", "mail.example:993", "u:1", password),
    ]


def test_the_rest_of_the_file_is_kept_and_it_becomes_private(set_up, tmp_path, monkeypatch, capsys):
    file = tmp_path / ".env"
    kept = b'# ours\r\nSECRET_KEY = "a\r\nEMAIL_URL=b"  # two lines\r\n\r\n'
    file.write_bytes(
        b"\xef\xbb\xbf" + kept + b"export email_url=x\r\nEMAIL_URL=y\r\nCLUE_ESP=mailgun\r\nCLUE_HOSTS=a@b"
    )
    file.chmod(0o644)
    monkeypatch.setenv("CLUE_ESP", "mailgun")
    monkeypatch.setenv("IMAP_URL", "imaps://mail.example")
    saved = set_up("clue@gmail.com", "secret")
    assert file.read_bytes().startswith(kept + b"EMAIL_URL=smtp+ssl://")
    assert accounts(saved)[0][3] == "secret" and (saved["CLUE_ESP"], saved["CLUE_HOSTS"]) == ("", "a@b")
    assert file.stat().st_mode & 0o777 == 0o600 and list(tmp_path.iterdir()) == [file]
    said = capsys.readouterr().out
    assert "IMAP_URL is also set in your environment" in said and "CLUE_ESP is also" not in said


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        (["clue@hotmail.co.uk"], "cannot use Outlook.com"),
        (["ann+clue@gmail.com"], "with no +"),
        (["clue@gmail.com"], "No answer to 'Its app password'"),
        (["clue@game.example", "my provider"], "HOST or HOST:PORT"),
        (["clue@game.example", "mail.example", "mail.example", "a\tb"], "invisible character"),
    ],
)
def test_an_answer_that_cannot_work_names_its_cause_and_writes_nothing(set_up, tmp_path, answers, cause):
    with pytest.raises(CommandError) as raised:
        set_up(*answers)
    assert cause in str(raised.value) and not list(tmp_path.iterdir())


def test_a_round_trip_with_a_password_that_is_not_ascii(check, use_mailbox, provider, settings):
    use_mailbox(FOREIGN)
    settings.EMAIL_URL = provider.url("smtp", FOREIGN, "ssl")
    with ExitStack() as stack:
        ann = Reader("Ann", provider, stack)
        assert check("--to", "Ann@family.example").endswith("Plus addresses work.\nMail is ready.\n")
        assert ann.waits_for("to test my mail")["From"] == f"Clue by Mail <{FOREIGN}>"


@pytest.mark.parametrize("password", ["hunter2", "Schlüssel"])
def test_each_leg_that_cannot_sign_in_is_named(check, provider, settings, password):
    settings.IMAP_URL = provider.url("imap", password=password)
    said = check()
    assert said.startswith("Sending works") and "FAILED Receiving failed" in said and "password in IMAP_URL" in said
    settings.EMAIL_URL = provider.url("smtp", password=password)
    said += check()
    assert "FAILED Sending to clue@game.example failed" in said and "password in EMAIL_URL" in said
    assert password not in said


def test_a_certificate_that_is_not_trusted_stops_both_legs(check, provider, settings, monkeypatch, relay):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "is not trusted" in check() and "EMAIL_URL" in check()
    settings.EMAIL_URL = relay.url
    for security in ("ssl", "tls"):
        settings.IMAP_URL = provider.url("imap", security=security)
        assert "Receiving failed. The certificate" in check()


def test_a_wrong_port_is_named(check, provider, settings):
    settings.IMAP_URL = f"imap://{LOOPBACK}:{free_port()}"
    assert "Nothing listens" in check()
    settings.IMAP_URL = f"imap+ssl://{LOOPBACK}:{provider.ports['imap_tls']}"
    assert "port 993 goes with imap+ssl://" in check()


def test_swapped_servers_are_named(check, provider, settings):
    settings.IMAP_URL = f"imap+ssl://ann:secret@{LOOPBACK}:{provider.ports['smtp_ssl']}"
    assert "is not an IMAP server" in check()
    settings.EMAIL_URL = f"smtp+ssl://{LOOPBACK}:{provider.ports['imap_ssl']}"
    assert "is not an SMTP server" in check()


def test_the_host_is_warned_of_games_left_in_the_post_office(check, use_mailbox, settings):
    def start(*names):
        people = [deal.Entrant(name, address_for(f"{name}@family.example", name)) for name in names]
        game = deal.start(people, Options())
        work()
        return game

    settings.EMAIL_BACKEND = "games.outbound.post_office.PostOfficeBackend"
    start("ann", "ben")
    Game.objects.filter(id=start("ann", "cat").id).update(status=Game.Status.ENDED)
    use_mailbox()
    settings.EMAIL_BACKEND, real = "django.core.mail.backends.locmem.EmailBackend", settings.EMAIL_BACKEND
    start("ann", "ben")
    settings.EMAIL_BACKEND = real
    assert "Mail is ready.\nUnfinished games from the post office: 1." in check()


@pytest.mark.parametrize(("address", "wait"), [(NO_PLUS, "60"), (LOSES_PLUS, "4")])
def test_a_provider_without_plus_addresses_is_found_out(check, use_mailbox, address, wait):
    use_mailbox(address)
    said = check("--wait", wait)
    assert "Receiving works" in said and "FAILED Plus addresses failed" in said


def test_the_wrong_mailbox_is_found_out(check, provider, settings):
    settings.IMAP_URL = provider.url("imap", "ann@family.example")
    assert "IMAP_URL names the mailbox of clue@game.example" in check("--wait", "1")


def test_without_a_mailbox_the_server_must_run_and_be_reached(check, settings):
    settings.IMAP_URL = ""
    assert "The server is not running" in check()
    heartbeat.beat(heartbeat.SWEEP, timezone.now())
    assert "the MX record of game.example" in check("--wait", "1")
    settings.CLUE_POST_OFFICE = True
    assert "Run the setup command" in check()
