import re
import runpy
import ssl

import kombu
import pytest
from django.core.exceptions import ImproperlyConfigured

from clue_site.environment import read_dot_env
from tests.servers import LOOPBACK, PRODUCTION, ROOT, free_port


def one_line(done):
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1, done.stderr
    return done.stderr


def test_production_passes_djangos_deployment_check(make_site):
    nothing_there = f"{LOOPBACK}:{free_port()}"
    stores = {"DATABASE_URL": f"postgres://clue@{nothing_there}/clue", "REDIS_URL": f"redis://{nothing_there}"}
    assert "no issues" in make_site(**PRODUCTION, **stores).run("check", "--deploy", "--fail-level", "WARNING")


def test_production_names_everything_that_is_unsafe(make_site):
    unsafe = {
        "SECRET_KEY": "x" * 60, "DATABASE_URL": "", "REDIS_URL": "", "EMAIL_URL": "",
        "CLUE_URL": "http://game.example", "CLUE_ADDRESS": "", "CLUE_METRICS_KEY": "short", "CLUE_LOG_LEVEL": "debug",
    }  # fmt: skip
    said = one_line(make_site(CLUE_PRODUCTION="Yes", **unsafe).attempt("web"))
    assert [name for name in unsafe if name not in said] == []


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CLUE_ADDRESS", "Clue <clue@game.example>"),
        ("CLUE_DATA_DIR", "/dev/null/data"),
        ("CLUE_DATA_DIR", "~nobody-of-that-name/data"),
        ("CLUE_LOG_LEVEL", "loud"),
        ("CLUE_PRODUCTION", "ture"),
        ("CLUE_PROXIES", "nginx"),
        ("CLUE_TIME_ZONE", "London"),
        ("CLUE_URL", "game.example"),
        ("CLUE_WEB_LISTEN", "8000"),
        ("CLUE_SMTP_LISTEN", "127.0.0.1:99999"),
        ("DATABASE_URL", "sqlite://"),
        ("DATABASE_URL", "mysql://clue:hunter2@localhost/clue"),
        ("REDIS_URL", "redis://:hunter2/@localhost"),
    ],
)
def test_a_bad_setting_is_named_and_no_password_is_shown(make_site, name, value):
    said = one_line(make_site(**{name: value}).attempt("exportgame", "x"))
    assert said.startswith(name)
    assert "hunter2" not in said


def test_a_database_that_does_not_answer_is_one_line(make_site):
    site = make_site(DATABASE_URL=f"postgres://clue:hunter2@{LOOPBACK}:{free_port()}/clue")
    said = one_line(site.attempt("serve"))
    assert "Check DATABASE_URL" in said
    assert "hunter2" not in said


def test_a_dot_env_file_is_read_after_the_environment_and_a_misspelt_name_is_pointed_out(make_site):
    site = make_site(SECRET_KEY="$ecret")
    del site.env["CLUE_ADDRESS"]
    (site.folder / ".env").write_text("CLUE_ADDRESS=Sunday@Game.example\nSECRET_KEY=other\nCLUE_HOST=a@b.example\n")
    done = site.attempt("diffsettings")
    assert "CLUE_ADDRESS = 'sunday@game.example'" in done.stdout
    assert "SECRET_KEY = '$ecret'" in done.stdout
    assert done.stderr == "CLUE_HOST in .env is not a setting, and is ignored. Did you mean CLUE_HOSTS?\n"


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbfSECRET_KEY=a#${b}\r\n# ours\r\n",
        b"  secret_key = a#${b}  ",
        b"export SECRET_KEY='a#${b}' # ours\n",
        b'SECRET_KEY=old\n\nSECRET_KEY="a#${b}"\n',
    ],
)
def test_a_dot_env_file_is_read_as_people_type_and_save_it(tmp_path, saved):
    (tmp_path / ".env").write_bytes(saved)
    assert read_dot_env(tmp_path / ".env") == {"SECRET_KEY": "a#${b}"}


@pytest.mark.parametrize(
    ("saved", "says"),
    [
        (b"# ours\n\nSECRET_KEY: hunter2\n", "line 3"),
        (b"A=b\nhunter2\n", "line 2"),
        (b"SECRET_KEY='hunter2\n", "line 1"),
        ("SECRET_KEY=hunter2".encode("utf-16"), "Save it as UTF-8"),
    ],
)
def test_a_broken_dot_env_file_is_refused_with_the_place_and_never_quoted(tmp_path, saved, says):
    (tmp_path / ".env").write_bytes(saved)
    with pytest.raises(ImproperlyConfigured, match=says) as refusal:
        read_dot_env(tmp_path / ".env")
    assert "hunter2" not in str(refusal.value).removeprefix(str(tmp_path))


def test_the_docs_list_every_variable_and_no_other():
    source = "".join(file.read_text() for file in (ROOT / "clue_site").rglob("*.py"))
    read = set(re.findall(r"(?:\benv(?:\.\w+)?|_listen|_folder)\(\s*\"([A-Z_]+)\"", source))
    listed = set(re.findall(r"^\| `([A-Z_]+)`", (ROOT / "docs/settings.md").read_text(), re.M))
    assert len(read) > 10
    assert {name for name in listed ^ read if not name.startswith("ANYMAIL_")} == set()


def test_rediss_checks_the_certificate_and_pgbouncer_can_turn_prepared_statements_off(monkeypatch):
    monkeypatch.setenv("REDIS_URL", "rediss://redis.example/0")
    monkeypatch.setenv("DATABASE_URL", "postgres://clue@pool.example/clue?prepare_threshold=None")
    queues, storage = (runpy.run_path(str(ROOT / f"clue_site/settings/{name}.py")) for name in ("queues", "storage"))
    assert kombu.Connection(queues["CELERY_BROKER_URL"]).ssl == {"ssl_cert_reqs": ssl.CERT_REQUIRED}
    assert storage["DATABASES"]["default"]["OPTIONS"]["prepare_threshold"] is None
