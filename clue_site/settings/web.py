"""Pages, the admin and their protection."""

from pathlib import Path
from urllib.parse import urlsplit

from clue_site.settings.base import CLUE_URL

PACKAGE = Path(__file__).parents[1]
_site = urlsplit(CLUE_URL)

CLUE_HTTPS = _site.scheme == "https"  # without it, browsers neither install a site nor take its pushes
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [_site.hostname])]
ROOT_URLCONF = "clue_site.urls"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

# Not "no-referrer": browsers would then send `Origin: null` with our own forms, and the CSRF check would refuse them.
SECURE_REFERRER_POLICY = "same-origin"
CSRF_TRUSTED_ORIGINS = [f"{_site.scheme}://{_site.netloc}"] if _site.netloc else []
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = _site.scheme == "https"
CSRF_COOKIE_HTTPONLY = True
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'none'"],
        **{source: ["'self'"] for source in ("script-src", "style-src", "img-src", "connect-src", "form-action")},
        "manifest-src": ["'self'"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
    }
}

INSTALLED_APPS = [
    "games",
    "games.admin.apps.ModerationConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "axes",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "games.web.compression.CompressStaticFiles",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "games.web.privacy.keep_private",
    "games.web.webhooks.limit_other_posts",
    "csp.middleware.CSPMiddleware",
    "games.web.polls.answer_polls",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "games.web.languages.follow_the_reader",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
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
                "games.web.local.post_office_link",
                "games.web.app.installing.app",
            ]
        },
    }
]
