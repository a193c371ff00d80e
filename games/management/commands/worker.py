from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from clue_site.celery import app
from games.management.base import whole_number
from games.management.serving.roles import Role


class Command(Role):
    help = "Run a Celery worker. Run as many as the work needs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queues", default=",".join(settings.CLUE_QUEUES), help="default, by rank: %(default)s")
        parser.add_argument("--processes", default=2, type=whole_number(1, 256), help="default: 2")

    def handle(self, *args: Any, **given: Any) -> None:
        named = set(given["queues"].lower().replace(",", " ").split())
        if not named or not named.issubset(settings.CLUE_QUEUES):
            raise CommandError(f"--queues takes one or more of: {', '.join(settings.CLUE_QUEUES)}.")
        ranked = ",".join(queue for queue in settings.CLUE_QUEUES if queue in named)
        alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]  # workers never talk to each other
        app.start(["--quiet", "worker", "--queues", ranked, "--concurrency", str(given["processes"]), *alone])
