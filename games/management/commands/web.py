from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from games.management.base import whole_number
from games.management.serving.ports import add_address, open_port
from games.management.serving.roles import Role


class Command(Role):
    help = "Serve the pages, the API and the webhooks under gunicorn."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address(parser, "the web server", "CLUE_WEB_LISTEN")
        parser.add_argument("--processes", default=2, type=whole_number(1, 256), help="of 4 threads each; default: 2")
        parser.add_argument("--access-log", action="store_true", help="log each request, without its key or query")

    def handle(self, *args: Any, **given: Any) -> None:
        try:
            from clue_site.gunicorn import WebServer
        except ImportError:
            raise CommandError("gunicorn does not run on this system. Use serve.") from None
        WebServer(open_port(given["host"], given["port"]), given["processes"], given["access_log"]).run()
