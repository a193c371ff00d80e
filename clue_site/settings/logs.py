"""Everything goes to standard error, through the one formatter that scrubs keys."""

from clue_site.settings.base import env

CLUE_LOG_LEVEL: str = env.str("CLUE_LOG_LEVEL", "").strip().upper() or "WARNING"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"scrubbed": {"()": "clue_site.logs.Scrubbed"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "scrubbed"}},
    "root": {"handlers": ["stderr"], "level": CLUE_LOG_LEVEL},
    "loggers": {
        "django": {"handlers": [], "level": "NOTSET"},
        "django.db.backends": {"level": "WARNING"},  # queries hold cards
        "django.request": {"level": "ERROR"},  # a wrong link is no news
        "mail.log": {"level": "ERROR"},  # aiosmtpd's record of the dialogue
        "waitress.queue": {"level": "ERROR"},
    },
}
