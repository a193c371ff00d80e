"""What it costs to leave a page open: a poll's processor time, against an empty Django view's on the same server."""

import sys
from collections import Counter
from contextlib import closing
from http.client import HTTPConnection

from tests.bench.server_stack import processor_seconds
from tests.servers import ROOT, Postgres, Redis, Relay, Site
from tests.servers.processes import LOOPBACK, answers

ROUNDS, REQUESTS, MOST = 10, 400, 1.5
OURS = {"DJANGO_SETTINGS_MODULE": "tests.bench.server_settings", "PYTHONPATH": str(ROOT)}


def ask(site, path, times):
    with closing(HTTPConnection(LOOPBACK, site.port)) as browser:
        for _ in range(times):
            browser.request("GET", path)
            with browser.getresponse() as response:
                response.read()
                assert response.status == 200, path


def measure(name, site, pids):
    """The two take turns, so that a busy moment falls on both."""
    site.new_game(wait=False)
    ((key,),) = site.sql("SELECT link_key FROM games_player ORDER BY id LIMIT 1")
    paths, seconds = ("/empty/", f"/play/{key}/pulse/"), Counter()
    for path in paths:
        ask(site, path, REQUESTS)
    for path in paths * ROUNDS:
        before = sum(map(processor_seconds, pids))
        ask(site, path, REQUESTS)
        seconds[path] += sum(map(processor_seconds, pids)) - before
    empty, poll = (seconds[path] / ROUNDS / REQUESTS * 1000 for path in paths)
    print(f"{name}: a poll {poll:.2f} ms, an empty view {empty:.2f} ms: {poll / empty:.2f}x (at most {MOST}x)")
    return poll / empty <= MOST


def main():
    with Relay() as relay:
        with Site(relay, **OURS) as site:
            alone = measure("serve on SQLite", site.start(), [site.process.pid])
        with (
            Postgres() as postgres,
            Redis() as redis,
            Site(relay, DATABASE_URL=postgres.database(), REDIS_URL=redis.url, **OURS) as site,
        ):
            site.run("migrate")
            web = site.spawn("web")
            web.wait_until("the empty view answered", lambda: answers(site.port))
            return measure("web and PostgreSQL", site, [web.pid, postgres.process.pid]) and alone


if __name__ == "__main__":
    sys.exit(not main())
