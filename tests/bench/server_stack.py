"""The production roles on loopback, and timed turns through them."""

import asyncio
import email
import email.policy
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import psycopg
from celery import Celery

from tests.servers import ROOT, Correspondent, Postgres, Process, Relay, Site, wait_for
from tests.servers.processes import answers

SENDERS = 4
SERVICES = (ROOT / "docker/compose.yaml").read_text()
COMPOSE = [flags.split() for flags in re.findall(r"command: clue worker (.*)", SERVICES)]
EVERY_QUEUE = ["--processes", "1"]
BUSY = """
    SELECT EXISTS (SELECT FROM games_inbound WHERE due_at IS NOT NULL)
        OR EXISTS (SELECT FROM games_mail WHERE due_at IS NOT NULL)
"""


class Durable(Postgres):
    """With fsync, which tests do without: the product commits more often than the floor, and must pay for it."""

    def start(self):
        super().start().stop()
        command = [word for word in self.process.popen.args if word != "-F"]
        how = {"user": "nobody"} if os.geteuid() == 0 else {}
        self.process = Process(command, self.folder / "log", cwd=self.folder, **how)
        self.process.wait_until("PostgreSQL answered", self._answers)
        return self


class Arrival(NamedTuple):
    at: float
    address: str
    raw: bytes


class Sink(Relay):
    """Notes the time and parses nothing, since whatever it spends would flatter every ratio."""

    async def handle_DATA(self, server, session, envelope):
        if self.delay:
            await asyncio.sleep(self.delay)
        self.deliveries.append(Arrival(time.perf_counter(), envelope.rcpt_tos[0], envelope.content))
        return "250 OK"


def processor_seconds(pid):
    """Of a process and its children."""
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    total = 0
    for each in (pid, *children):
        with suppress(FileNotFoundError, ProcessLookupError):  # a child that has just ended
            total += sum(map(int, Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split()[11:15]))
    return total / os.sysconf("SC_CLK_TCK")


@dataclass
class Turn:
    game: str
    next_player: str
    accepted: float = 0
    mails: tuple = ()

    @property
    def to_next_player(self):
        return next(mail.at for mail in self.mails if mail.address == self.next_player) - self.accepted

    @property
    def to_last_mail(self):
        return self.mails[-1].at - self.accepted


class Stack(ExitStack):
    """Workers, beat and inbound SMTP, by their own commands, on one database and one Redis database."""

    def __init__(self, sink, database, broker, tables, latest, workers):
        super().__init__()
        self.sink, self.tables, self.latest = sink, [*map(copy, tables)], dict(latest)
        self.database, self.broker, self.workers = database, broker, workers

    def __enter__(self):
        ours = {"DJANGO_SETTINGS_MODULE": "tests.bench.server_settings", "PYTHONPATH": str(ROOT)}
        ours["PYTHONWARNINGS"] = "ignore:You're running the worker with superuser"
        with ExitStack() as undo:
            self.site = undo.enter_context(Site(self.sink, DATABASE_URL=self.database, REDIS_URL=self.broker, **ours))
            self.sql = undo.enter_context(psycopg.connect(self.database, autocommit=True))
            self.celery = undo.enter_context(Celery(broker=self.broker, set_as_current=False))
            self.senders = undo.enter_context(ThreadPoolExecutor(SENDERS))
            for flags in self.workers:
                self.site.spawn("worker", *flags)
            self.site.spawn("beat")
            listener = self.site.spawn("smtp", "--port", self.site.smtp_port)
            listener.wait_until("SMTP answered", lambda: answers(self.site.smtp_port))
            self.push(undo.pop_all())
        return self

    def play(self, tables):
        """One turn at each table, all at once. Returns the turns, and the seconds until the last mail was out."""
        replies = [self._draft(table) for table in tables]
        turns = [Turn(table.id, table.asked) for table in tables]

        def send(turn, reply):
            self.site.deliver(*reply)
            turn.accepted = time.perf_counter()

        seconds = self._time(turns, send, replies, lambda: not self.sql.execute(BUSY).fetchone()[0])
        for table in tables:
            (n,) = self.sql.execute("SELECT max(n) FROM games_event WHERE game_id = %s", [table.id]).fetchone()
            assert n == table.n, f"a turn ended at event {n}, not at {table.n}"
        self.latest |= {mail.address: mail.raw for mail in self.sink.deliveries}
        return turns, seconds

    def floor(self, played):
        """As `play`, with the very bytes that those turns sent. The next player's mail goes first."""
        turns, tasks = [Turn(turn.game, turn.next_player) for turn in played], []
        for turn in played:
            tasks.append([])
            for number, mail in enumerate(sorted(turn.mails, key=lambda mail: mail.address != turn.next_player)):
                path = self.site.folder / f"{turn.game}-{number}.eml"
                path.write_bytes(mail.raw)
                tasks[-1].append((mail.address, str(path)))

        def send(turn, mails):
            self.celery.send_task("floor", (turn.game, mails), queue="turns", ignore_result=True)
            turn.accepted = time.perf_counter()

        return turns, self._time(turns, send, tasks, lambda: len(self.sink.deliveries) == sum(map(len, tasks)))

    def _draft(self, table):
        address = table.asked
        answered = email.message_from_bytes(self.latest[address], policy=email.policy.default)
        reply = Correspondent(self.site, "A player", address).draft(table.play(), answered)
        return address, str(reply["To"]), reply.as_bytes()

    def _time(self, turns, send, parcels, finished):
        arrivals, awaited = self.sink.deliveries, {turn.next_player for turn in turns}
        arrivals.clear()
        began = time.perf_counter()
        list(self.senders.map(send, turns, parcels))
        # The database is not asked before then, as asking would take from what is measured.
        wait_for("the next players' mail", lambda: awaited.issubset(mail.address for mail in arrivals[:]), 180)
        wait_for("the rest of the mail", finished, 180)
        for turn in turns:
            domain = turn.next_player[turn.next_player.index("@") :]
            turn.mails = tuple(mail for mail in arrivals if mail.address.endswith(domain))
        return arrivals[-1].at - began
