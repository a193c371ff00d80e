"""`serve` on SQLite: its memory over many turns and a deadline during ten-seat reviews.

`python -m tests.bench.one_process TURNS` runs a shorter or longer version.
"""

import os
import sys
import time
from email.utils import make_msgid
from pathlib import Path

from tests.bench.server_stack import Sink
from tests.servers import Site, wait_for
from tests.servers.inside import enter

TABLES, TURNS_A_GAME = 8, 40
MOST_MEGABYTES, MOST_DELAY = 220, 1.0


def megabytes(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def memory(site, turns):
    """Each turn is a reply by SMTP with all its mail, and one in four opens the page."""
    from games.models import Inbound, Mail, Player
    from tests.bench import server_games

    played, sizes = 0, {}
    while played < turns:
        if played % (TABLES * TURNS_A_GAME) == 0:
            tables = [server_games.start(played + number, 0) for number in range(TABLES)]
        for number, table in enumerate(tables):
            sender = table.asked
            key = Mail.objects.filter(game=table.id, address__email=sender).latest("id").reply_key
            raw = f"From: {sender}\r\nMessage-ID: {make_msgid(domain='client.example')}\r\n\r\n{table.play()}\r\n"
            site.deliver(sender, f"clue+{key}@game.example", raw.encode())
            if number % 4 == 0:
                link_key = Player.objects.get(game=table.id, address__email=sender).link_key
                assert site.request(f"/play/{link_key}/")[0] == 200
        wait_for(
            "the turns", lambda: not any(rows.objects.exclude(due_at=None).exists() for rows in (Inbound, Mail)), 300
        )
        site.relay.deliveries.clear()
        played += TABLES
        sizes[played * 10 // turns] = played, megabytes(site.process.pid)
    assert not Inbound.objects.exclude(outcome="accepted").exists(), "a turn was not played"
    print("memory:", ", ".join(f"{size:.0f} MB after {count:,}" for count, size in sizes.values()), flush=True)
    return max(size for _, size in sizes.values()) < MOST_MEGABYTES


def deadlines(site):
    """The sweep comes once a second, so even an idle server takes up to that long."""
    from django.utils import timezone

    from games import jobs
    from games.models import Game
    from games.models.review import Review
    from games.rules.options import choose_options
    from games.services.gameplay import deal

    game = Game.objects.filter(id=Game.objects.filter(status="running").latest("created").id)

    def wake():
        began = time.monotonic()
        game.update(wake_at=timezone.now())
        wait_for("the game to wake", lambda: game.filter(wake_at__gt=timezone.now() + 2 * jobs.GRACE).exists(), 120)
        return time.monotonic() - began

    idle, during = max(wake() for _ in range(8)), []
    for _ in range(3):
        deal.start([deal.Entrant(bot="easy")] * 10, choose_options(["edition=grand"]))
    wait_for("three reviews", lambda: Review.objects.filter(due_at=None).count() == 3, 1200)
    Review.objects.update(hindsight="", attempts=0, due_at=timezone.now())  # again, and now all at once
    while Review.objects.exclude(due_at=None).exists():
        during.append(wake())
    print(f"the slowest of {len(during)} deadlines during three reviews: {max(during):.2f} s; when idle: {idle:.2f} s")
    return max(during) - idle <= MOST_DELAY


def main(turns=10_000):
    with Sink() as sink, Site(sink) as site:
        enter(site.start())
        small = memory(site, turns)
        return deadlines(site) and small


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
