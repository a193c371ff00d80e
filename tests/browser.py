"""Pages in Chromium, served on loopback from the test's own database, so that `party` and `clock` work beside them.

    def test_it(open_page, party):
        page = open_page(f"/play/{party.ann.player.link_key}/")  # a phone; or open_page(path, DESKTOP, dark=True)
        check_page(page)

Each page has its own cookies. After every POST the server does what a worker would, so mail is in `Inbox` at once.
A test fails if a script raised, the content security policy was broken, or the server answered 500.
"""

import asyncio
import contextvars
import threading
from concurrent.futures import Future
from contextlib import ExitStack
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections

from tests.servers import LOOPBACK

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 900}
PATIENCE = 30_000  # milliseconds


class Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True
    request_queue_size = 64


class Quiet(WSGIRequestHandler):
    def log_message(self, *_):
        pass


def between_steps(faults):
    """Django, run on Playwright's event loop. That turns only while the test waits for the browser, so a request
    shares the test's transaction and never interrupts it."""
    from tests.helpers import work

    django, loop, context = WSGIHandler(), asyncio.get_running_loop(), contextvars.copy_context()

    def answer(environ, start_response, done):
        try:
            response = django(environ, start_response)
            assert getattr(response, "status_code", 200) < 500, f"{environ['PATH_INFO']} raised; see the captured log"
            body = b"".join(response)
            response.close()
            if environ["REQUEST_METHOD"] == "POST":
                work()
            done.set_result([body])
        except Exception as fault:
            faults.append(repr(fault))
            done.set_exception(fault)

    def application(environ, start_response):
        done = Future()
        loop.call_soon_threadsafe(lambda: application.closed or answer(environ, start_response, done), context=context)
        return done.result()

    application.closed = False
    return application


@pytest.fixture
def open_page(browser, db, settings):
    """`open_page(path, viewport=PHONE, dark=False, **options for Playwright's new_context)`."""
    from playwright.sync_api import expect

    faults = []
    application = between_steps(faults)
    expect.set_options(timeout=PATIENCE)

    def open_page(path, viewport=PHONE, dark=False, **options):
        looks = {"viewport": viewport, "color_scheme": "dark" if dark else "light", "reduced_motion": "reduce"}
        context = browser.new_context(base_url=settings.CLUE_URL, has_touch=viewport["width"] < 600, **looks | options)
        page = stack.enter_context(context).new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.goto(path)
        return page

    with ExitStack() as stack:
        for signal in (request_started, request_finished):
            signal.disconnect(close_old_connections)
            stack.callback(signal.connect, close_old_connections)
        server = stack.enter_context(make_server(LOOPBACK, 0, application, Server, Quiet))
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        stack.callback(server.shutdown)
        stack.callback(setattr, application, "closed", True)
        settings.CLUE_URL = f"http://{LOOPBACK}:{server.server_port}"
        yield open_page
    assert not faults


def check_page(page):
    """Axe finds nothing serious, and nothing is wider than the screen."""
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    serious = [
        f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not serious, "\n".join([page.url, *serious])
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], "it scrolls sideways"
