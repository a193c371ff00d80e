"""What goes wrong. Each fault lasts some seconds, and ends with the part as a supervisor would leave it."""

import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from random import Random

import psycopg

from tests.drill.cluster import EMAIL_TIMEOUT
from tests.servers import wait_for

WORKERS = ("worker 1", "worker 2")
OUTAGE = "2 days"  # longer than any turn's clock
RECOVERY = 90  # seconds
AT_RISK = """games_clock WHERE binding AND due_at IS NOT NULL
    AND game_id NOT IN (SELECT game_id FROM games_inbound WHERE state = 'waiting')"""  # no reply will save them
SWEPT_JUST_NOW = "SELECT FROM games_pulse WHERE name = 'sweep' AND at BETWEEN now() - interval '1 minute' AND now()"
LEFT_WAITING = "SELECT game_id FROM games_clock WHERE greatest(since, due_at) > now() + interval '3 days'"
TIMES = """
    SELECT table_name, array_agg(column_name::text) FROM information_schema.columns
    WHERE table_name LIKE 'games%' AND data_type = 'timestamp with time zone' GROUP BY table_name
"""


class Faults(threading.Thread):
    """Goes through every fault in random order, again and again, with a second one at the same time now and then."""

    def __init__(self, cluster, seed, once):
        super().__init__(daemon=True)
        self.cluster, self.luck, self.once = cluster, Random(f"faults {seed}"), once
        self.done, self.deaths, self.error = Counter(), Counter(), None
        self.latest, self.mended, self.stalls = "the start", datetime.now(UTC) - timedelta(hours=1), []
        self.deadlines_passed = 0  # during the outage
        self.far_deadlines = []  # games that were left waiting by a wrong clock
        self.all_seen, self.enough, self.outage = threading.Event(), threading.Event(), threading.Event()
        redis, mail = cluster.redis, cluster.mail
        self.kinds = {  # name: the part, and a context in which it is broken
            "worker 1 killed": ("workers", lambda: self._killed("worker 1")),
            "worker 2 killed": ("workers", lambda: self._killed("worker 2")),
            "web server killed": ("web", lambda: self._killed("web")),
            "SMTP listener killed": ("smtp", lambda: self._killed("smtp")),
            "beat killed": ("beat", lambda: self._killed("beat")),
            "Redis flushed": ("redis", lambda: _between(redis.flush, redis.flush)),
            "Redis stopped": ("redis", lambda: _between(redis.stop, redis.start)),
            "Redis frozen": ("redis", lambda: _between(redis.freeze, redis.thaw)),
            "PostgreSQL restarted": ("postgres", lambda: _between(cluster.postgres.stop, cluster.postgres.start)),
            "mail server answers 451": ("mail", lambda: _set(mail, "answer", "451 4.3.0 Try again later")),
            "mail server hangs": ("mail", lambda: _set(mail, "hangs", True)),
            "mail server hangs after taking a mail": ("mail", self._mute),
        }

    def run(self):
        try:
            self._round(with_outage=True)
            self.all_seen.set()
            while not (self.once or self.enough.is_set()):
                self._round(with_outage=False)
        except BaseException as error:
            self.error = error
            raise

    def _round(self, with_outage):
        names = self.luck.sample([*self.kinds], len(self.kinds))
        outage_at = self.luck.randrange(1, 4) if with_outage else None
        self._wait_for_play()
        for step in range(len(names)):
            if not names or self.enough.is_set():
                return
            if step == outage_at:
                self._long_outage()
                self._wait_for_play()
                self._wrong_clock()
                self._wait_for_play()
            first, seconds = names.pop(), self.luck.uniform(2, 12)
            others = [name for name in names if self.kinds[name][0] != self.kinds[first][0]]
            second = others[0] if others and self.luck.random() < 0.5 else None
            with self._broken(first):
                if second:
                    names.remove(second)
                    with self._broken(second):
                        time.sleep(seconds / 2)
                time.sleep(seconds / 2 if second else seconds)
            self.latest, self.mended = " and ".join(filter(None, (first, second))), datetime.now(UTC)
            self._wait_for_play()

    def _wait_for_play(self):
        """A fault proves most on a busy site, so mail must flow again before the next."""
        deliveries, began = self.cluster.mail.deliveries, time.monotonic()
        had = len(deliveries)
        while len(deliveries) < had + 15 and time.monotonic() < began + 20 and not self.enough.wait(0.2):
            self._restart_the_dead()
        # Otherwise the next fault, by starting a worker afresh, could hide that this one had stopped the site for good.
        while not self._swept():
            if time.monotonic() > began + RECOVERY:
                self.stalls.append(self.latest)
                return
            time.sleep(1)
            self._restart_the_dead()

    def _swept(self):
        with psycopg.connect(self.cluster.database) as sql:
            return sql.execute("SELECT FROM games_pulse WHERE name = 'sweep' AND at > %s", [self.mended]).rowcount

    def _restart_the_dead(self):
        """A process that starts while the database is away gives up, and its supervisor tries again."""
        for role, process in self.cluster.roles.items():
            if not process.running:
                self.deaths[role] += 1
                assert self.deaths[role] < 10, f"{role} keeps exiting:\n{process.output[-2000:]}"
                self.cluster.start(role)

    def mend(self):
        """Call it often once the faults are over."""
        if not self.is_alive():
            self._restart_the_dead()

    def _broken(self, name):
        print(f"  {time.strftime('%X')} {name}", flush=True)
        self.done[name] += 1
        return self.kinds[name][1]()

    def _killed(self, role):
        return _between(self.cluster.roles[role].kill, lambda: self.cluster.start(role))

    @contextmanager
    def _mute(self):
        """It lasts until the site has given up on a mail that was taken, so that there is a repeat."""
        mail = self.cluster.mail
        with _set(mail, "mute", True):
            had = len(mail.deliveries)
            yield
            end = time.monotonic() + 20
            while len(mail.deliveries) == had and time.monotonic() < end:
                time.sleep(0.2)
            time.sleep(EMAIL_TIMEOUT + 1)

    def _long_outage(self):
        """No worker runs for two days, which pass by moving every stored time back. Nobody replies until it is over."""
        print(f"  {time.strftime('%X')} no workers for {OUTAGE}", flush=True)
        self.done[f"no workers for {OUTAGE}"] += 1
        self.outage.set()
        with psycopg.connect(self.cluster.database, autocommit=True) as sql:

            def count(rows):
                return sql.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]

            overdue = "games_clock WHERE binding AND due_at < now()"
            wait_for("clocks to run", lambda: 2 * count(AT_RISK) >= count("games_game WHERE status = 'running'"), 180)
            with self._time_passes(sql, OUTAGE):
                self.deadlines_passed = count(f"{AT_RISK} AND due_at < now()")
            wait_for("every game to be woken after the outage", lambda: not count(overdue), 180)
        self.outage.clear()

    def _wrong_clock(self):
        """The clock leaps a year ahead until a sweep has seen it, and back; then the same with an hour behind."""
        print(f"  {time.strftime('%X')} the clock jumps each way", flush=True)
        self.done["the clock jumps each way"] += 1
        self.outage.set()
        with psycopg.connect(self.cluster.database, autocommit=True) as sql:
            for leap in ("365 days", "-365 days", "-1 hour", "1 hour"):
                with self._time_passes(sql, leap):
                    pass
                wait_for(f"a sweep after a leap of {leap}", lambda: sql.execute(SWEPT_JUST_NOW).rowcount, 180)
                time.sleep(4)
            self.far_deadlines = [game for (game,) in sql.execute(LEFT_WAITING)]
        self.outage.clear()

    @contextmanager
    def _time_passes(self, sql, span):
        """To the site, moving every stored time back is the same as its clock moving on."""
        with self._killed(WORKERS[0]), self._killed(WORKERS[1]), sql.transaction():
            tables = dict(sql.execute(TIMES).fetchall())
            wait_for("a moment between the site's transactions", lambda: _lock_all(sql, tables), 180)
            for table, columns in tables.items():
                moved = ", ".join(f'"{column}" = "{column}" - interval \'{span}\'' for column in columns)
                sql.execute(f"UPDATE {table} SET {moved}")
            yield


def _lock_all(sql, tables):
    """Without waiting, since the web server may hold one table and want another."""
    with suppress(psycopg.errors.LockNotAvailable), sql.transaction():
        sql.execute(f"LOCK {', '.join(tables)} IN EXCLUSIVE MODE NOWAIT")
        return True
    return False


@contextmanager
def _between(breaks, mends):
    breaks()
    yield
    mends()


def _set(server, name, value):
    return _between(lambda: setattr(server, name, value), lambda: setattr(server, name, None))
