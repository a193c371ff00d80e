"""Real parts on loopback, each stopped by its own process id. A missing program is a skip that says so.

Fixtures: `site` (a running `serve` that sends to `relay`), `make_site(**settings)` (not yet started), `relay`,
`postgres` (one server a test process; `postgres.database()` is a fresh DATABASE_URL), `redis_server`, `browser`
and `page`. Outside pytest, the classes are context managers.
"""

import shutil
from contextlib import ExitStack

import pytest

from tests.servers.processes import LOOPBACK, ROOT, Missing, Process, free_port, wait_for
from tests.servers.relay import Relay
from tests.servers.site import PRODUCTION, ROLES, Correspondent, Site, text_of
from tests.servers.stores import Postgres, Redis

__all__ = [
    "LOOPBACK", "PRODUCTION", "ROLES", "ROOT",
    "Correspondent", "Missing", "Postgres", "Process", "Redis", "Relay", "Site", "free_port",
    "or_skip", "text_of", "wait_for",
]  # fmt: skip

QUIET_BROWSER = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip


def or_skip(server):
    try:
        return server()
    except Missing as missing:
        pytest.skip(str(missing))


@pytest.fixture
def relay():
    with Relay() as running:
        yield running


@pytest.fixture
def make_site(relay):
    """`make_site(EMAIL_URL="")` has the post office; any other sends to `relay`. Call `.start()` to serve."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(Site(relay, **settings))


@pytest.fixture
def site(make_site):
    return make_site().start()


@pytest.fixture(scope="session")
def postgres():
    with or_skip(Postgres) as running:
        yield running


@pytest.fixture
def redis_server():
    with or_skip(Redis) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    """For a module only: while Playwright's event loop runs, Django refuses queries from this thread."""
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("Chromium is not installed")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        chromium = playwright.chromium.launch(executable_path=program, args=QUIET_BROWSER)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()
