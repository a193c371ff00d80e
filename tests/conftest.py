import os
from datetime import UTC, datetime

import hypothesis
import pytest

pytest_plugins = ["tests.servers", "tests.browser"]

# The same examples on every run, nothing kept between runs, and no judging by the clock.
hypothesis.settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("repeatable")

MONDAY_MORNING = datetime(2027, 1, 4, 9, 0, tzinfo=UTC)  # 09:00 in London too


@pytest.fixture
def clock(time_machine):
    """Stopped time, for `helpers.pass_time`."""
    time_machine.move_to(MONDAY_MORNING, tick=False)
    return time_machine


@pytest.fixture
def party(db, clock):
    from tests.helpers import start_party

    return start_party()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI installs every program that a test needs, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CLUE_TESTS_MUST_RUN"):
        report.outcome, report.longrepr = "failed", f"skipped, which CI does not allow: {report.longrepr[2]}"
    return report
