"""The server against its floor, on PostgreSQL and Redis: `python -m tests.bench.server [ROW]... [--scale 0.2]`.

A turn is one reply by SMTP that plays a whole turn of a four-seat game, and all the mail that follows from it.
No position is played twice by the same workers, so no cache knows the answer. The two sides of each ratio alternate.
"""

import argparse
import itertools
import os
import sys
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from statistics import mean, median, quantiles

import psycopg
from django.db import connection

from tests.bench.server_stack import COMPOSE, EVERY_QUEUE, Durable, Sink, Stack, processor_seconds
from tests.servers import Missing, Redis, Relay, Site
from tests.servers.inside import enter

TABLES, PAIRS, ORIGINALS = 80, 8, 20  # games to play at; at each of events 100 and 600; to copy
FEW, MANY = 1000, 100_000


class Bench:
    """The servers, and a database of FEW running games, of which each stack is given its own copy."""

    def __init__(self, servers, scale):
        self.scale, self.numbers, self.brokers = scale, itertools.count(), itertools.count()
        self.postgres, self.redis, self.sink = (servers.enter_context(kind()) for kind in (Durable, Redis, Sink))
        self.original = self.postgres.database()
        site = servers.enter_context(Site(self.sink, DATABASE_URL=self.original, REDIS_URL=""))
        site.run("migrate")
        enter(site)
        servers.callback(connection.close)
        from tests.bench import server_games

        self.games, self.latest = server_games, {}
        self.originals = self.start(number % 5 * 7 for number in range(ORIGINALS))
        self.games.fill(self.originals, FEW - TABLES)

    def some(self, number, least=2):
        return max(round(number * self.scale), least)

    def start(self, lengths):
        self.use(self.original)
        self.sink.deliveries.clear()
        tables = [self.games.start(next(self.numbers), until) for until in lengths]
        self.latest |= {mail.address: mail.raw for mail in self.sink.deliveries}
        return tables

    @cached_property
    def tables(self):
        return self.start(number % 16 * 5 for number in range(self.some(TABLES, 8)))

    def use(self, database):
        connection.close()
        connection.settings_dict["NAME"] = database.rpartition("/")[2]

    def stack(self, tables, workers=COMPOSE, stored=FEW):
        number = next(self.brokers)
        connection.close()
        with psycopg.connect(self.postgres.url(), autocommit=True) as sql:
            sql.execute(f"CREATE DATABASE stack{number} TEMPLATE {self.original.rpartition('/')[2]}")
        database = self.postgres.url(f"stack{number}")
        self.use(database)
        self.games.fill(self.originals, stored)
        return Stack(self.sink, database, f"{self.redis.url[:-1]}{number}", tables, self.latest, workers)


def judge(what, figure, most=None, least=None, unit="×"):
    met = figure <= most if least is None else figure >= least
    target = f"at most {most}" if least is None else f"at least {least}"
    print(f"  {what}: {figure:.2f}{unit} ({target}{unit}){'' if met else '  MISSED'}", flush=True)
    return met


def warm_up(*stacks):
    for stack in stacks:
        for _ in range(3):
            stack.floor(stack.play(stack.tables[:40])[0])


def alternating(rounds, *sides):
    """(round, side) in the order A B B A, so that a steady drift falls on both alike."""
    return ((number, side) for number in range(rounds) for side in sides[:: -1 if number % 2 else 1])


def one_turn(stack, number):
    return stack.play([stack.tables[number % len(stack.tables)]])[0][0]


def rates(stacks, rounds):
    """Turns a second, with a turn at every table at once."""
    spent = Counter()
    for _, stack in alternating(rounds, *stacks):
        spent[stack] += stack.play(stack.tables)[1]
    return [rounds * len(stack.tables) / spent[stack] for stack in stacks]


def latency(bench):
    ours, floors = [], []
    with bench.stack(bench.tables) as stack:
        warm_up(stack)
        for number in range(bench.some(300)):
            ours.append(one_turn(stack, number))
            floors += stack.floor(ours[-1:])[0]
    size = mean(len(mail.raw) for turn in ours for mail in turn.mails) / 1000
    print(f"  {len(ours)} turns, with {mean(len(turn.mails) for turn in ours):.1f} mails of {size:.0f} KB each")
    figures = []
    for name, turns in (("product", ours), ("floor", floors)):
        p50, p99 = quantiles((turn.to_next_player * 1000 for turn in turns), n=100, method="inclusive")[49::49]
        last = median(turn.to_last_mail * 1000 for turn in turns)
        print(f"  {name}: p50 {p50:.1f} ms, p99 {p99:.1f} ms; to the turn's last mail, p50 {last:.1f} ms")
        figures.append((p50, p99))
    (p50, p99), (floor_p50, floor_p99) = figures
    return judge("p50", p50 / floor_p50, most=3) & judge("p99", p99 / floor_p99, most=6)


def throughput(bench):
    played, seconds, work = [], Counter(), {"product": Counter(), "floor": Counter()}
    with bench.stack(bench.tables) as stack:
        warm_up(stack)
        bench.use(stack.database)
        before = bench.games.storage()
        for _ in range(bench.some(6)):
            with metered(bench, stack, work["product"]):
                turns, spent = stack.play(stack.tables)
            with metered(bench, stack, work["floor"]):
                seconds.update(product=spent, floor=stack.floor(turns)[1])
            played += turns
        kept = bench.games.storage() - before
    count = len(played)
    for side, parts in work.items():
        shares = ", ".join(f"{part} {1000 * spent / count:.1f}" for part, spent in parts.items())
        print(f"  {side}: {count / seconds[side]:.1f} a second over {count} turns; ms of processor a turn: {shares}")
    print("  a turn stores " + ", ".join(f"{amount / count:.1f} {what}" for what, amount in kept.items()))
    return judge("share of the floor", 100 * seconds["floor"] / seconds["product"], least=40, unit="%")


@contextmanager
def metered(bench, stack, work):
    def readings():
        turns, mail, background, beat, smtp = stack.site.processes
        parts = {
            "turns": turns,
            "mail": mail,
            "background": background,
            "beat": beat,
            "SMTP": smtp,
            "PostgreSQL": bench.postgres.process,
        }
        parts["Redis"] = bench.redis.process
        return {part: processor_seconds(each.pid) for part, each in parts.items()} | {"harness": time.process_time()}

    work.subtract(readings())
    yield
    work.update(readings())


def stored(bench):
    with bench.stack(bench.tables) as few, bench.stack(bench.tables, stored=bench.some(MANY, 2 * FEW)) as many:
        for stack in (few, many):
            bench.use(stack.database)
            print(f"  {bench.games.census()}", flush=True)
        warm_up(few, many)
        slow, fast = reversed(rates((few, many), bench.some(4)))
        waits, sweeps = {few: [], many: []}, {few: [], many: []}
        for number, stack in alternating(bench.some(60), few, many):
            waits[stack].append(one_turn(stack, number).to_next_player * 1000)
        for _, stack in alternating(bench.some(10), few, many):
            bench.use(stack.database)
            sweeps[stack] += [sweep_milliseconds() for _ in range(40)][10:]  # a new connection's first are slow
    waits, sweeps = ([median(times[stack]) for stack in (few, many)] for times in (waits, sweeps))
    return (
        judge(f"turns a second, {fast:.1f} and {slow:.1f}", fast / slow, most=1.2)
        & judge("reply to mail, p50 {:.1f} and {:.1f} ms".format(*waits), waits[1] / waits[0], most=1.2)
        & judge("a sweep with nothing due, {:.2f} and {:.2f} ms".format(*sweeps), sweeps[1] / sweeps[0], most=1.2)
    )


def sweep_milliseconds():
    from games.services.sweep import sweep

    began = time.perf_counter()
    sweep()
    return (time.perf_counter() - began) * 1000


def length(bench):
    pairs, times = bench.some(PAIRS), {100: {}, 600: {}}
    with bench.stack(bench.start([55] * pairs + [555] * pairs)) as stack:
        warm_up(stack)
        tables, events = {100: stack.tables[:pairs], 600: stack.tables[pairs:]}, {100: [], 600: []}
        for number, at in alternating(8 * pairs, 100, 600):
            events[at].append(tables[at][number % pairs].n)
            (turn,), _ = stack.play([tables[at][number % pairs]])
            times[at].setdefault(len(turn.mails), []).append(turn.to_last_mail * 1000)
    # Like with like: turns are compared with those that sent as many mails.
    weights = {mails: min(len(times[100][mails]), len(times[600][mails])) for mails in {*times[100]} & {*times[600]}}
    early, late = (sum(median(times[at][m]) * w for m, w in weights.items()) / sum(weights.values()) for at in times)
    print(f"  {8 * pairs} turns each, at events {mean(events[100]):.0f} and {mean(events[600]):.0f} on average")
    return judge(f"reply to the last mail, {early:.1f} and {late:.1f} ms", late / early, most=1.5)


def workers(bench):
    tables = bench.tables[:30]
    with bench.stack(tables, workers=[EVERY_QUEUE]) as one, bench.stack(tables, workers=[EVERY_QUEUE] * 2) as two:
        warm_up(one, two)
        bench.sink.delay = 0.05
        slow, fast = rates((one, two), bench.some(2))
        bench.sink.delay = 0
    return judge(f"turns a second, {slow:.1f} and {fast:.1f}", fast / slow, least=1.7)


def idle(bench):
    with Relay() as relay, Site(relay) as site:
        pid = site.start().process.pid
        _, (first, *_) = site.new_game()
        first.reply("status")
        assert site.request(f"/play/{first.link_key}/")[0] == 200
        time.sleep(2)
        began, before = time.monotonic(), processor_seconds(pid)
        time.sleep(bench.some(20, 5))
        share = 100 * (processor_seconds(pid) - before) / (time.monotonic() - began)
        megabytes = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
    return judge("resident", megabytes, most=150, unit=" MB") & judge("of a core", share, most=2, unit="%")


ROWS = {
    "latency": (latency, "From a reply accepted to the next player's mail handed over, on an idle server"),
    "throughput": (throughput, "Turns a second, mail included"),
    "stored": (stored, "Few running games stored, and many"),
    "length": (length, "A turn at event 100, and at event 600"),
    "workers": (workers, "One worker and two, with a mail server that takes 50 ms"),
    "idle": (idle, "`serve` when idle, after a game's start, a reply and a page"),
}


def main(rows=(), scale=1.0) -> bool:
    met = True
    with ExitStack() as servers:
        try:
            bench = Bench(servers, scale)
        except Missing as missing:
            print(f"{missing}, so the server cannot be measured.")
            return False
        for name in rows or ROWS:
            measure, title = ROWS[name]
            print(title, flush=True)
            began = time.monotonic()
            met &= measure(bench)
            print(f"  (measured in {time.monotonic() - began:.0f} s)", flush=True)
    return met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.bench.server", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)}; default: all")
    parser.add_argument("--scale", type=float, default=1.0, help="times the usual samples and stored games")
    given = parser.parse_args()
    if unknown := set(given.rows) - set(ROWS):
        parser.error(f"there is no row called {min(unknown)}")
    sys.exit(not main(given.rows, given.scale))
