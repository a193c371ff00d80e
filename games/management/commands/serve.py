import asyncio
from argparse import ArgumentParser
from typing import Any
from urllib.parse import urlsplit

import waitress
from django.conf import settings
from django.core.management.base import CommandError
from django.core.wsgi import get_wsgi_application

from games.inbound import smtp
from games.management import database
from games.management.base import ClueCommand
from games.management.serving.crew import Crew
from games.management.serving.ports import add_address, open_port
from games.management.serving.workers import Workers, requeue_lost_work

THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


class Command(ClueCommand):
    help = "Migrate, then run the web server, the workers, the clock and inbound SMTP in one process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address(parser, "the web server", 8000)
        add_address(parser, "inbound SMTP", 2525, "smtp-")

    def handle(self, *args: Any, **given: Any) -> None:
        if settings.CLUE_POST_OFFICE and urlsplit(settings.CLUE_URL).hostname not in THIS_MACHINE:
            raise CommandError(
                f"CLUE_URL is public ({settings.CLUE_URL}), but no mail could reach the players. "
                "Set EMAIL_URL or CLUE_ESP, or remove CLUE_URL to play on this machine."
            )
        web_port = open_port(given["host"], given["port"])
        smtp_port = open_port(given["smtp_host"], given["smtp_port"], "smtp-")
        here = f"http://{_name_for(given['host'])}:{given['port']}"
        if settings.CLUE_POST_OFFICE and not settings.CLUE_URL_GIVEN:
            settings.CLUE_URL = f"http://localhost:{given['port']}"
        crew = Crew()
        self.check()
        database.migrate()
        if not settings.REDIS_URL:
            requeue_lost_work()
        # The post office refuses whoever comes through a proxy, so it must see the proxy's headers.
        web = waitress.create_server(
            get_wsgi_application(), sockets=[web_port], threads=8, ident="", clear_untrusted_proxy_headers=False
        )
        workers = Workers(crew)
        try:
            workers.start()
            crew.start("SMTP listener", lambda: asyncio.run(smtp.listen(smtp_port)))
            crew.start("web server", web.run)
            self._announce(here, f"{given['smtp_host']}:{given['smtp_port']}")
            crew.wait()
        finally:
            crew.stopping = True
            workers.stop()

    def _announce(self, here: str, smtp_address: str) -> None:
        self.stdout.write(f"Clue by Mail is running at {here}/")
        if settings.CLUE_POST_OFFICE:
            self.stdout.write("No mail account is set, so mail stays in the post office on that page.")
        else:
            self.stdout.write(f"Mail for {settings.CLUE_ADDRESS} is taken by SMTP at {smtp_address}.")
        self.stdout.write("Press Ctrl-C to stop.")
        self.stdout.flush()


def _name_for(host: str) -> str:
    if host in ("127.0.0.1", "0.0.0.0", "::", ""):
        return "localhost"
    return f"[{host}]" if ":" in host else host
