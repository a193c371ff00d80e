"""The servers of the drill, and the site's processes by their own commands."""

import asyncio
from contextlib import ExitStack
from email import policy
from email.parser import BytesParser
from typing import NamedTuple

from tests.servers import ROOT, Postgres, Redis, Relay, Site
from tests.servers.inside import enter
from tests.servers.processes import answers

EMAIL_TIMEOUT = 4  # seconds
ROLES = {"worker 1": "worker", "worker 2": "worker", "web": "web", "smtp": "smtp", "beat": "beat"}


class Delivery(NamedTuple):
    address: str
    message_id: str
    reply_to: str
    text: str


class MailServer(Relay):
    """While it is `mute`, it keeps each mail but never says so, and the site must send the mail again."""

    mute = False

    async def handle_DATA(self, server, session, envelope):
        while self.hangs:
            await asyncio.sleep(0.05)
        if self.answer:
            return self.answer
        mail = BytesParser(policy=policy.default).parsebytes(envelope.content)
        text = mail.get_body(("plain",)).get_content()
        self.deliveries.append(Delivery(envelope.rcpt_tos[0], mail["Message-ID"], mail["Reply-To"], text))
        while self.mute:
            await asyncio.sleep(0.05)
        return "250 OK"


class Cluster(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.roles = folder, {}

    def __enter__(self):
        with ExitStack() as undo:
            self.postgres, self.redis, self.mail = (undo.enter_context(k()) for k in (Postgres, Redis, MailServer))
            self.database = self.postgres.database()
            ours = {"DJANGO_SETTINGS_MODULE": "tests.drill.settings", "PYTHONPATH": str(ROOT)}
            ours["DRILL_EMAIL_TIMEOUT"] = str(EMAIL_TIMEOUT)
            self.site = undo.enter_context(
                Site(self.mail, DATABASE_URL=self.database, REDIS_URL=self.redis.url, **ours)
            )
            undo.callback(self._keep_logs)
            self.site.run("migrate")
            for role in ROLES:
                self.start(role)
            enter(self.site)
            self.roles["web"].wait_until("/healthz answered 200", self.site.healthy)
            self.roles["smtp"].wait_until("SMTP answered", lambda: answers(self.site.smtp_port))
            self.push(undo.pop_all())
        return self

    def start(self, role):
        self.roles[role] = self.site.spawn(ROLES[role])

    def _keep_logs(self):
        for number, process in enumerate(self.site.processes):
            process.kill()
            (self.folder / f"{number}-{process.popen.args[-1]}.log").write_text(process.output)
        self.site.processes.clear()
