"""Settings, from environment variables or a `.env` file. docs/settings.md lists them."""

import secrets
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import environ
import tzlocal

env = environ.Env()
env.read_env(Path.cwd() / ".env")
PACKAGE = Path(__file__).parent

# The site

CLUE_DATA_DIR = Path(env.str("CLUE_DATA_DIR", "data")).resolve()
CLUE_DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
CLUE_EDITIONS_DIR = CLUE_DATA_DIR / "editions"
CLUE_ADDRESS = env.str("CLUE_ADDRESS", "clue@localhost").lower()
CLUE_TIME_ZONE = env.str("CLUE_TIME_ZONE", "") or tzlocal.get_localzone_name() or "UTC"
CLUE_URL = env.str("CLUE_URL", "").rstrip("/")

with suppress(FileExistsError), (CLUE_DATA_DIR / "secret_key").open("x") as key_file:
    key_file.write(secrets.token_urlsafe(50))
SECRET_KEY = env.str("SECRET_KEY", "") or (CLUE_DATA_DIR / "secret_key").read_text()

# Mail

EMAIL_TIMEOUT = 20
if env.str("EMAIL_URL", ""):
    vars().update(env.email_url("EMAIL_URL"))
    CLUE_POST_OFFICE = False
else:
    EMAIL_BACKEND = "games.outbound.post_office.PostOfficeBackend"
    CLUE_POST_OFFICE = True
    CLUE_URL = CLUE_URL or "http://localhost:8000"

# Database and queue

DATABASES = {"default": env.db_url("DATABASE_URL", f"sqlite:///{CLUE_DATA_DIR / 'clue.sqlite3'}")}
DATABASES["default"] |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # SQLite has no row locks: a transaction takes the one write lock as it begins, and waits for it.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }

REDIS_URL = env.str("REDIS_URL", "")
CLUE_HAS_BROKER = bool(REDIS_URL)  # `serve` sets it for the broker inside it
CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_TASK_IGNORE_RESULT = True

# Django

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [urlsplit(CLUE_URL).hostname])]
ROOT_URLCONF = "clue_site.urls"
TIME_ZONE = "UTC"
USE_I18N = False
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

INSTALLED_APPS = [
    "games",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A checkout's own folder comes first: an editable install's copy goes stale.
        "DIRS": [PACKAGE.parent / "templates" if (PACKAGE.parent / "manage.py").exists() else PACKAGE / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
