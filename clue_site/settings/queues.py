"""Celery: the broker, which queue each task takes, and what recurs."""

import re

from django.core.exceptions import ImproperlyConfigured

from clue_site.settings.base import env
from clue_site.settings.mail import CLUE_COLLECT_SECONDS, IMAP_URL

REDIS_URL: str = env.str("REDIS_URL", "")
if REDIS_URL and not re.fullmatch(r"rediss?://([^/@]*@)?([\w.-]+|\[[\w:]+\])(:\d{1,5})?(/\d*)?(\?.*)?", REDIS_URL):
    raise ImproperlyConfigured("REDIS_URL must look like redis://HOST:6379/0 or rediss://:PASSWORD@HOST:6380/0.")
CLUE_HAS_BROKER = bool(REDIS_URL)  # `serve` sets it for the broker inside it
CLUE_QUEUES = ("clock", "mail", "turns", "collect", "background")  # a worker takes from the first that has work

CELERY_BROKER_URL = REDIS_URL or "localhost"
if REDIS_URL.startswith("rediss://") and "ssl_cert_reqs=" not in REDIS_URL:  # Celery would take any certificate
    CELERY_BROKER_URL += f"{'&' if '?' in REDIS_URL else '?'}ssl_cert_reqs=required"
CELERY_BROKER_TRANSPORT = None if REDIS_URL else "clue_site.broker:Transport"
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "queue_order_strategy": "priority",
    "socket_timeout": 10,
    "socket_connect_timeout": 5,
    # The sweep finds lost tasks. Receipts kept in Redis would fail when it restarts, and leave a worker full for ever.
    "ack_emulation": False,
}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CHANNEL_ERROR_RETRY = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "background"
CELERY_TASK_ROUTES = {
    "games.tasks.sweep": {"queue": "clock"},
    "games.tasks.send_mail": {"queue": "mail"},
    "games.tasks.handle_mail": {"queue": "turns"},
    "games.tasks.wake_game": {"queue": "turns"},  # a deadline waits behind no review
    "games.tasks.send_push": {"queue": "turns"},  # which only starts a thread
    "games.tasks.send_chat": {"queue": "turns"},  # likewise
    "games.tasks.collect_mail": {"queue": "collect"},
}
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_RESULT_EXPIRES = None
CELERY_DB_REUSE_MAX = 10**9  # not a new connection for each task: games.tasks drops one that has gone bad
CELERY_BEAT_SCHEDULER = "clue_site.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {"sweep": {"task": "games.tasks.sweep", "schedule": 1}}
if IMAP_URL:
    CELERY_BEAT_SCHEDULE["collect"] = {"task": "games.tasks.collect_mail", "schedule": CLUE_COLLECT_SECONDS}
