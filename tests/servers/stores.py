"""PostgreSQL and Redis."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

from tests.servers.processes import LOOPBACK, Missing, Process, free_port


class Server:
    process = None

    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="clue-server-")), free_port()
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_):
        if self.process:
            self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def restart(self):
        self.stop()
        return self.start()


class Postgres(Server):
    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        initdb = shutil.which("initdb", path=os.pathsep.join([*map(str, debian), os.environ.get("PATH", "")]))
        if not initdb:
            raise Missing("PostgreSQL is not installed")
        self.bin = Path(initdb).resolve().parent
        self._numbers = itertools.count(1)

    def start(self):
        data, how = self.folder / "data", {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            how["user"] = "nobody"
            shutil.chown(self.folder, "nobody")
        if not data.exists():
            initdb = [self.bin / "initdb", "-U", "clue", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync", data]
            subprocess.run(initdb, check=True, capture_output=True, **how)
        command = [self.bin / "postgres", "-D", data, "-h", LOOPBACK, "-p", self.port, "-k", "", "-F"]
        self.process = Process(command, self.folder / "log", **how)
        self.process.wait_until("PostgreSQL answered", self._answers)
        return self

    def stop(self):
        self.process.stop(signal.SIGINT)  # its fast shutdown, which drops every connection

    def url(self, name="postgres"):
        return f"postgres://clue@{LOOPBACK}:{self.port}/{name}"

    def database(self):
        """The URL of a new, empty database."""
        name = f"clue{next(self._numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url(), connect_timeout=5):
            return True
        return False


class Redis(Server):
    """It keeps nothing on disk, so a restart loses every queued task."""

    def __init__(self):
        self.program = shutil.which("redis-server")
        if not self.program:
            raise Missing("Redis is not installed")

    @property
    def url(self):
        return f"redis://{LOOPBACK}:{self.port}/0"

    def start(self):
        command = [self.program, "--bind", LOOPBACK, "--port", self.port, "--save", ""]
        self.process = Process(command, self.folder / "log", cwd=self.folder)
        self.process.wait_until("Redis answered", self._answers)
        return self

    def stop(self):
        self.process.kill()

    def freeze(self):
        self.process.send(signal.SIGSTOP)

    def thaw(self):
        self.process.send(signal.SIGCONT)

    def flush(self):
        with redis.Redis.from_url(self.url) as client:
            client.flushall()

    def waiting(self, queue):
        with redis.Redis.from_url(self.url) as client:
            return client.llen(queue)

    def _answers(self):
        with suppress(redis.RedisError), redis.Redis.from_url(self.url) as client:
            return client.ping()
        return False
