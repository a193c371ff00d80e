import gzip
import json
import shutil
import stat

import pytest

from games.inbound.reading.limits import MAX_MAIL_BYTES
from tests.helpers import FOUR_SEATS
from tests.servers import Site, wait_for

MEMORY_LIMIT = 250_000_000


def rows(backup):
    """Each table's rows."""
    tables = {}
    for value in map(json.loads, gzip.decompress(backup.read_bytes()).splitlines()[1:]):
        if isinstance(value, dict):
            table = tables[value["name"]] = []
        else:
            table.append(json.dumps(value, sort_keys=True))
    return {name: sorted(table) for name, table in tables.items()}


@pytest.fixture(scope="module")
def saved():
    """A site with one game, and its backup."""
    with Site() as site:
        site.game, _ = site.new_game()
        site.sql("UPDATE games_person SET holiday_first = '2027-01-06', holiday_back = '2027-01-09'")
        site.sql(
            "INSERT INTO games_club"
            " (id, name, host_id, edition_id, preset, options, bots, language, automatic, created)"
            " SELECT 'c', 'Club', host_id, edition_id, 'quick', options, '[]', 'en', true, created FROM games_game"
        )
        site.sql(
            "INSERT INTO games_member (club_id, address_id, name, state, since, link_key) "
            "SELECT id, host_id, 'Ann', 'joined', created, 'k' FROM games_club"
        )
        site.sql("UPDATE games_game SET club_id = 'c'")
        (site.data / "editions").mkdir()
        (site.data / "editions/ours.toml").write_text("title = 'Ours'")
        site.backup = site.folder / "clue.backup"
        site.run("backup", site.backup)
        yield site


def test_a_game_moves_to_postgresql_in_the_middle_of_a_turn(make_site, postgres):
    old = make_site().start()
    game, players = old.new_game(setup=FOUR_SEATS)
    ann, ben, *_ = players
    ann.reply("hall, suggest white with the knife")
    wait_for("every mail", lambda: not old.sql("SELECT id FROM games_mail WHERE state = 'queued'"))
    views, first, second = [player.view() for player in players], old.folder / "first", old.folder / "second"
    old.run("backup", first)  # while it serves
    old.stop()

    new = make_site(DATABASE_URL=postgres.database(), CLUE_URL=old.url)
    assert new.run("restore", first, "--no-mail") == "Restored. Games: 1.\n"
    new.run("backup", second)
    assert rows(second) == rows(first)
    new.start()
    for player in players:
        player.site = new
    assert [player.view() for player in players] == views
    ben.reply("show hall")
    assert {"type": "shown", "card": "hall"}.items() <= next(
        event for event in new.record(game)["events"] if event["type"] == "shown"
    ).items()


def test_a_restored_site_is_the_same_and_says_what_settings_differ(saved, make_site):
    assert stat.S_IMODE(saved.backup.stat().st_mode) == 0o600
    site = make_site(CLUE_ADDRESS="other@game.example")
    said = site.run("restore", saved.backup, "--no-mail")
    assert "go to clue@game.example" in said
    assert f"lead to {saved.url}" in said
    site.run("backup", "again")
    assert rows(site.folder / "again") | {"games_siteaddress": []} == rows(saved.backup)
    assert "joined" in rows(saved.backup)["games_member"][0]
    assert "2027-01-09" in rows(saved.backup)["games_person"][0]
    for name in ("secret_key", "editions/ours.toml"):
        assert (site.data / name).read_text() == (saved.data / name).read_text()


def test_a_cut_off_backup_restores_nothing_and_the_whole_one_can_follow(saved, make_site):
    site = make_site()
    (site.folder / "cut").write_bytes(saved.backup.read_bytes()[:-6])
    assert site.attempt("restore", "cut").stderr == "cut: this is not a whole backup, and nothing was restored.\n"
    assert site.sql("SELECT count(*) FROM games_game") == [(0,)]
    assert "players are told so when the site starts: 1." in site.run("restore", saved.backup)
    assert site.sql("SELECT id FROM games_game") == [(saved.game,)]


def test_nothing_is_ever_overwritten(saved):
    assert "This database is in use" in saved.attempt("restore", saved.backup).stderr
    assert "exists already" in saved.attempt("backup", saved.backup).stderr
    assert saved.sql("SELECT id FROM games_game") == [(saved.game,)]


def test_a_backup_from_a_later_version_is_refused(saved, make_site):
    site, (heading, rest) = make_site(), gzip.decompress(saved.backup.read_bytes()).split(b"\n", 1)
    later = json.loads(heading)
    later["migrations"].append(["games", "9999_later"])
    (site.folder / "later").write_bytes(gzip.compress(json.dumps(later).encode() + b"\n" + rest))
    assert "from a later version" in site.attempt("restore", "later").stderr


def test_a_backup_from_an_earlier_version_is_brought_up_to_date(saved, make_site):
    old, new = make_site(), make_site()
    shutil.copytree(saved.data, old.data)
    old.run("migrate", "axes", "0007")
    old.run("backup", "earlier")
    new.run("migrate")  # as Docker does before any restore
    new.run("restore", old.folder / "earlier")
    assert new.record(saved.game)["id"] == saved.game


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_the_largest_mails_are_saved_and_restored_within_the_memory_limit(make_site, request, database):
    def site():
        url = request.getfixturevalue("postgres").database() if database == "PostgreSQL" else ""
        return make_site(DATABASE_URL=url)

    old, new = site(), site()
    old.run("migrate")
    store = f"Inbound.objects.create(digest=n, state='handled', raw=bytes(range(n, 128 + n)) * {MAX_MAIL_BYTES // 128})"
    old.run("shell", "-c", f"from games.models import Inbound\nfor n in range(4): {store}")
    for each, *arguments in ((old, "backup", "big"), (new, "restore", old.folder / "big")):
        each.command = ["prlimit", f"--data={MEMORY_LIMIT}", *each.command]
        each.run(*arguments)
    restored = new.sql("SELECT raw FROM games_inbound ORDER BY id")
    assert [raw == bytes(range(n, 128 + n)) * (MAX_MAIL_BYTES // 128) for n, (raw,) in enumerate(restored)] == [
        True
    ] * 4
