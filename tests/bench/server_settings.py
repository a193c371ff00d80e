"""The site's own settings, with the floors added, so that the very same processes run both sides of a ratio."""

from clue_site.settings import *  # noqa: F403

CELERY_IMPORTS = ["tests.bench.server_floor"]
ROOT_URLCONF = "tests.bench.poll_floor"
