"""Everything goes to standard error, through the one formatter that scrubs secrets."""

from django.core.exceptions import ImproperlyConfigured

from clue_site.settings.base import env

CLUE_LOG_LEVEL: str = env.str("CLUE_LOG_LEVEL", "").upper() or "WARNING"
if CLUE_LOG_LEVEL not in ("DEBUG", "INFO", "WARNING", "ERROR"):
    raise ImproperlyConfigured(f"CLUE_LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR, not {CLUE_LOG_LEVEL!r}.")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"scrubbed": {"()": "clue_site.logs.Scrubbed", "whole_errors": CLUE_LOG_LEVEL == "DEBUG"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "scrubbed"}},
    "root": {"handlers": ["stderr"], "level": "INFO" if CLUE_LOG_LEVEL == "DEBUG" else CLUE_LOG_LEVEL},
    "loggers": {
        "django": {"handlers": [], "level": "NOTSET"},
        "django.request": {"level": "ERROR"},  # a wrong link is no news
        "celery.app.trace": {"level": "WARNING"},  # nor is each second's sweep
        "celery.worker.strategy": {"level": "WARNING"},
        "mail.log": {"level": "ERROR"},  # aiosmtpd's record of each dialogue
        "waitress.queue": {"level": "ERROR"},
    },
}
