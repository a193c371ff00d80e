"""The product as its host and its players meet it: commands, HTTP and SMTP."""

import email.policy
import itertools
import json
import os
import re
import shutil
import signal
import smtplib
import sqlite3
import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
from contextlib import closing, suppress
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr
from pathlib import Path

import psycopg

from tests.servers.processes import LOOPBACK, ROOT, Process, answers, free_port, wait_for

NAMES = ["Ann", "Ben", "Cat", "Dev", "Eve", "Fay", "Gus", "Hal", "Ida", "Joe"]
OUR_VARIABLES = re.compile(r"CLUE_|ANYMAIL_|DJANGO_|CELERY_|(DATABASE|REDIS|EMAIL|IMAP)_URL|SECRET_KEY")
_SERVICES = re.findall(
    r"^  (\w+):\n(?:    .*\n)*?    command: clue (.*)", (ROOT / "docker/compose.yaml").read_text(), re.M
)
ROLES = {service: command.split() for service, command in _SERVICES}
PRODUCTION = {"CLUE_PRODUCTION": "true", "CLUE_URL": "https://game.example", "SECRET_KEY": "0123456789abcdef" * 4}
HTTP = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def text_of(mail, kind="plain"):
    return mail.get_body((kind,)).get_content()


class Site:
    """A fresh data folder and its settings. `start()` runs `serve`; `spawn(...)` runs any other role.

    It sends to `relay`; with no relay, or with EMAIL_URL="", it has the post office.
    """

    def __init__(self, relay=None, command=(sys.executable, ROOT / "manage.py"), **settings):
        self.relay, self.command = relay, [*map(str, command)]
        self.folder = Path(tempfile.mkdtemp(prefix="clue-site-"))  # also where commands run, away from any .env
        self.data = self.folder / "data"
        self.port, self.smtp_port = free_port(), free_port()
        self.url = f"http://{LOOPBACK}:{self.port}"
        self.env = {name: value for name, value in os.environ.items() if not OUR_VARIABLES.match(name)} | {
            "CLUE_DATA_DIR": str(self.data),
            "CLUE_URL": self.url,
            "CLUE_ADDRESS": "clue@game.example",
            "CLUE_TIME_ZONE": "Europe/London",
            "CLUE_WEB_LISTEN": f"{LOOPBACK}:{self.port}",
            "CLUE_SMTP_LISTEN": f"{LOOPBACK}:{self.smtp_port}",
            "EMAIL_URL": relay.url if relay else "",
            **settings,
        }
        if self.env.pop("PYTHONDONTWRITEBYTECODE", ""):  # or every command would compile Django afresh
            self.env.setdefault("PYTHONPYCACHEPREFIX", str(Path(tempfile.gettempdir(), "clue-tests-bytecode")))
        self.proxy_headers = {"X-Forwarded-Proto": "https"} if self.env["CLUE_URL"].startswith("https") else {}
        self.process, self.processes = None, []
        self._tables = itertools.count(1)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.kill()
        print(self.log[-6000:], end="", file=sys.stderr)  # pytest shows it if the test failed
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def log(self):
        """All that its long-running processes have printed."""
        return "".join(process.output for process in self.processes)

    def spawn(self, *arguments):
        log = self.folder / f"{len(self.processes)}.log"
        self.processes.append(Process([*self.command, *arguments], log, env=self.env, cwd=self.folder))
        return self.processes[-1]

    def start(self, *arguments):
        self.process = self.spawn("serve", "--port", self.port, "--smtp-port", self.smtp_port, *arguments)
        self.process.wait_until("/healthz answered 200", self.healthy)
        return self

    def start_roles(self):
        """Run the commands of docker/compose.yaml, word for word. Needs DATABASE_URL and REDIS_URL.

        Returns the processes by their services' names; `spawn(*ROLES[name])` starts one again.
        """
        self.run(*ROLES["migrate"])
        roles = {name: self.spawn(*command) for name, command in ROLES.items() if name != "migrate"}
        roles["web"].wait_until("/healthz answered 200", self.healthy)
        roles["smtp"].wait_until("SMTP answered", lambda: answers(self.smtp_port))
        return roles

    def stop(self, how=signal.SIGTERM):
        """Returns the exit status of `serve`."""
        return self.process.stop(how)

    def kill(self):
        self.process.kill()

    def restart(self):
        self.kill()
        return self.start()

    def healthy(self):
        with suppress(OSError):
            return self.request("/healthz")[0] == 200
        return False

    def attempt(self, *arguments, **settings):
        """Run a command to its end, and return the CompletedProcess."""
        command = [*self.command, *map(str, arguments)]
        how = {"env": self.env | settings, "cwd": self.folder, "stdin": subprocess.DEVNULL, "timeout": 180}
        return subprocess.run(command, capture_output=True, text=True, check=False, **how)

    def run(self, *arguments, **settings):
        """The output of a command that must succeed."""
        done = self.attempt(*arguments, **settings)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def request(self, path, key="", body=None, headers=()):
        """Returns the status and the bytes. With a body, it is a POST of JSON."""
        headers = {"Content-Type": "application/json", **self.proxy_headers, **dict(headers)}
        headers |= {"Authorization": f"Bearer {key}"} if key else {}
        data = None if body is None else json.dumps(body).encode()
        try:
            with HTTP.open(urllib.request.Request(self.url + path, data, headers), timeout=60) as response:
                return response.status, response.read()
        except urllib.error.HTTPError as error:
            with error:
                return error.code, error.read()

    def smtp(self):
        return smtplib.SMTP(LOOPBACK, self.smtp_port, local_hostname="client.example", timeout=60)

    def deliver(self, sender, recipient, raw):
        """Returns only if the mail was accepted."""
        with closing(self.smtp()) as smtp:
            smtp.sendmail(sender, [recipient], raw)

    def sql(self, query):
        """Rows straight from its database."""
        url = self.env.get("DATABASE_URL")
        connection = psycopg.connect(url) if url else sqlite3.connect(self.data / "clue.sqlite3", timeout=30)
        with closing(connection), connection:
            cursor = connection.execute(query)
            return cursor.fetchall() if cursor.description else []

    def new_game(self, *arguments, people=4, setup=None, wait=True):
        """Returns the id and the people, once each has the opening mail. `arguments` are more for `newgame`."""
        table = next(self._tables)
        players = [Correspondent(self, name, f"{name.lower()}@table{table}.example") for name in NAMES[:people]]
        seats = [word for player in players for word in ("--player", f"{player.name} <{player.address}>")]
        if setup:
            (self.folder / "setup.json").write_text(json.dumps(setup))
            arguments = (*arguments, "--setup", "setup.json")
        game = self.run("newgame", *seats, *arguments).split()[-1]
        if wait and self.relay and self.env["EMAIL_URL"] == self.relay.url:
            wait_for("the opening mails", lambda: all(player.inbox for player in players))
        return game, players

    def record(self, game):
        return json.loads(self.run("exportgame", game))


class Correspondent:
    """A player, with the inbox that the site's relay keeps."""

    def __init__(self, site, name, address):
        self.site, self.name, self.address = site, name, address

    @property
    def inbox(self):
        return self.site.relay.inboxes[self.address]

    @property
    def link_key(self):
        return re.search(r"/play/(\w+)/", text_of(self.inbox[0]))[1]

    def view(self):
        status, body = self.site.request("/api/v1/seat", self.link_key)
        assert status == 200, body
        return json.loads(body)

    def order(self, text):
        """Through the API. Returns the status and the JSON."""
        status, body = self.site.request("/api/v1/orders", self.link_key, {"text": text})
        return status, json.loads(body)

    def draft(self, typed, to=None):
        original = to or self.inbox[-1]
        reply = EmailMessage(policy=email.policy.SMTP)
        reply["From"], reply["To"] = f"{self.name} <{self.address}>", parseaddr(original["Reply-To"])[1]
        reply["Subject"], reply["Date"] = f"Re: {original['Subject']}", formatdate()
        reply["Message-ID"], reply["In-Reply-To"] = make_msgid(domain="client.example"), original["Message-ID"]
        quote = "\n".join(f"> {line}" for line in text_of(original).splitlines())
        reply.set_content(f"{typed}\n\nOn Mon, 4 Jan 2027 at 09:12, {original['From']} wrote:\n{quote}\n")
        return reply

    def post(self, reply):
        """Hand a draft over, and wait for nothing more."""
        self.site.deliver(self.address, str(reply["To"]), reply.as_bytes())

    def reply(self, typed, to=None):
        """Returns the next mail that arrives."""
        had = len(self.inbox)
        self.post(self.draft(typed, to))
        return wait_for(f"the answer to {self.name}'s {typed!r}", lambda: self.inbox[had:])[0]
