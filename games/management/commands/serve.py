import asyncio
from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from games.admin.local_login import one_time_path
from games.inbound import smtp
from games.management import database
from games.management.base import ClueCommand
from games.management.serving.ports import add_address, open_port
from games.management.serving.roles import note_own_address, require_real_mail
from games.management.serving.supervisor import Supervisor
from games.management.serving.web_server import make_server
from games.management.serving.workers import start_workers, stop_workers
from games.services.moderation import moderators
from games.services.sweep import requeue_lost_work


class Command(ClueCommand):
    help = "Migrate, then run the web server, the workers, the clock and inbound SMTP in one process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address(parser, "the web server", "CLUE_WEB_LISTEN")
        add_address(parser, "inbound SMTP", "CLUE_SMTP_LISTEN", "smtp-")

    def handle(self, *args: Any, **given: Any) -> None:
        require_real_mail()
        web_port = open_port(given["host"], given["port"], hint=" (or make run PORT=N)")
        smtp_port = open_port(given["smtp_host"], given["smtp_port"], "smtp-", " (or make run SMTP_PORT=N)")
        here = f"http://{_name_for(given['host'])}:{given['port']}"
        if settings.CLUE_POST_OFFICE and not settings.CLUE_URL_GIVEN:
            settings.CLUE_URL = f"http://localhost:{given['port']}"
        supervisor = Supervisor()
        self.check()
        database.migrate()
        note_own_address()
        if not settings.REDIS_URL:
            requeue_lost_work()
        web = make_server(web_port)
        try:
            start_workers(supervisor)
            supervisor.start("SMTP listener", lambda: asyncio.run(smtp.listen(smtp_port)))
            supervisor.start("web server", web.run)
            self._announce(here, f"{given['smtp_host']}:{given['smtp_port']}")
            supervisor.wait()
        finally:
            supervisor.stopping = True
            stop_workers()

    def _announce(self, here: str, smtp_address: str) -> None:
        self.stdout.write(f"Clue by Mail is running at {here}/")
        if settings.CLUE_POST_OFFICE:
            self.stdout.write("No mail account is set, so mail stays in the post office on that page.")
            self.stdout.write(f"To moderate, open this once within half an hour: {here}{one_time_path()}")
        else:
            way_in = "collected from its mailbox" if settings.IMAP_URL else f"taken by SMTP at {smtp_address}"
            if settings.CLUE_ESP and not settings.IMAP_URL:
                way_in = f"taken from {settings.CLUE_ESP}'s webhook"
            self.stdout.write(f"Mail for {settings.CLUE_ADDRESS} is {way_in}.")
            if not settings.CLUE_URL:
                self.stdout.write("CLUE_URL is not set, so mail has no links, and games are played by reply.")
            first = "" if moderators.staff().exists() else "run the createsuperuser command, then "
            self.stdout.write(f"To moderate, {first}sign in at {settings.CLUE_URL or here}/admin/")
        self.stdout.write("Press Ctrl-C to stop.")
        self.stdout.flush()


def _name_for(host: str) -> str:
    if host in ("127.0.0.1", "0.0.0.0", "::", ""):
        return "localhost"
    return f"[{host}]" if ":" in host else host
