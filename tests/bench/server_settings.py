"""The site's own settings, with the floor's task added, so that the very same workers run both."""

from clue_site.settings import *  # noqa: F403

CELERY_IMPORTS = ["tests.bench.server_floor"]
