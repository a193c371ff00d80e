import re

import pytest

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
        ("CLUE_LOG_LEVEL", "loud"),
        ("CLUE_PRODUCTION", "ture"),
        ("CLUE_PROXIES", "nginx"),
        ("CLUE_TIME_ZONE", "London"),
        ("CLUE_URL", "game.example"),
        ("CLUE_WEB_LISTEN", "8000"),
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


def test_a_dot_env_file_works_as_windows_saves_it(make_site):
    site = make_site()
    del site.env["CLUE_ADDRESS"]
    (site.folder / ".env").write_bytes(b"\xef\xbb\xbfCLUE_ADDRESS=Sunday@Game.example\r\n# ours\r\n")
    assert "CLUE_ADDRESS = 'sunday@game.example'" in site.run("diffsettings")


def test_the_docs_list_every_variable_and_no_other():
    source = "".join(file.read_text() for file in (ROOT / "clue_site").rglob("*.py"))
    read = set(re.findall(r"(?:\benv(?:\.\w+)?|_listen)\(\s*\"([A-Z_]+)\"", source))
    listed = set(re.findall(r"^\| `([A-Z_]+)`", (ROOT / "docs/settings.md").read_text(), re.M))
    assert len(read) > 10
    assert {name for name in listed ^ read if not name.startswith("ANYMAIL_")} == set()
