"""The Celery app. Its settings are in settings/queues.py."""

import os

from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "clue_site.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # the commands run Django's checks themselves


def make_app() -> Celery:
    """An app consumes one set of queues, so each worker inside `serve` has its own."""
    made = Celery("clue", include=["games.tasks"], set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    return made


@signals.setup_logging.connect
def _keep_our_logging(**_: object) -> None:
    """With a receiver here, Celery adds no handlers of its own, which would not scrub keys."""


app = make_app()
app.set_default()
