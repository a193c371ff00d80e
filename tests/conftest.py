import os
import secrets
from datetime import UTC, datetime
from random import Random, SystemRandom

import hypothesis
import pytest

pytest_plugins = ["tests.servers", "tests.browser", "tests.other_services"]

# The same examples on every run, nothing kept between runs, and no judging by the clock.
hypothesis.settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("repeatable")

MARKS = {
    "browser": {"browser"},
    "servers": {"cluster", "provider", "saved", "relay", "postgres", "redis_server"},
    "database": {"db", "django_db", "transactional_db"},
}
MONDAY_MORNING = datetime(2027, 1, 4, 9, 0, tzinfo=UTC)  # 09:00 in London too


@pytest.fixture(autouse=True)
def same_deals(request, monkeypatch):
    """A test that leaves a deal or the seating to chance gets the same on every run."""
    luck = Random(request.node.nodeid)
    monkeypatch.setattr(secrets, "token_hex", lambda size=32: luck.randbytes(size).hex())
    monkeypatch.setattr(SystemRandom, "shuffle", lambda _, items: luck.shuffle(items))


@pytest.fixture
def clock(time_machine):
    """Stopped time, for `helpers.pass_time`."""
    time_machine.move_to(MONDAY_MORNING, tick=False)
    return time_machine


@pytest.fixture
def party(db, clock):
    from tests.helpers import start_party

    return start_party()


def pytest_configure(config):
    for mark in (
        "browser: drives Chromium",
        "database: uses the test database",
        "row_locks: runs only when the test database is PostgreSQL",
        "servers: starts a server or a process of the site",
        "slow: plays whole games, or very many inputs",
    ):
        config.addinivalue_line("markers", mark)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test's fixtures say what it needs."""
    if not os.environ.get("TEST_DATABASE_URL"):
        items[:] = [item for item in items if not item.get_closest_marker("row_locks")]
    for item in items:
        needs = {*item.fixturenames, *(mark.name for mark in item.iter_markers())}
        for mark in (mark for mark, signs in MARKS.items() if signs & needs):
            item.add_marker(mark)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI installs every program that a test needs, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CLUE_TESTS_MUST_RUN"):
        report.outcome, report.longrepr = "failed", f"skipped, which CI does not allow: {report.longrepr[2]}"
    return report
