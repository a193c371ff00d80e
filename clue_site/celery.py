"""The Celery app. Its settings are the CELERY_ ones in settings.py."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "clue_site.settings")
app = Celery("clue", include=["games.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
