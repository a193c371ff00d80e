"""The data folder and the site's identity."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from zoneinfo import ZoneInfo

import tzlocal
from django.core.exceptions import ImproperlyConfigured

from clue_site.environment import CLUE_DATA_DIR as CLUE_DATA_DIR
from clue_site.environment import CLUE_EDITIONS_DIR as CLUE_EDITIONS_DIR
from clue_site.environment import env as env
from clue_site.mail_urls import ADDRESS

CLUE_ADDRESS: str = env.str("CLUE_ADDRESS", "").lower() or "clue@localhost"
CLUE_FORMER_ADDRESSES: list[str] = []  # read from the database at start-up
CLUE_TIME_ZONE: str = env.str("CLUE_TIME_ZONE", "") or tzlocal.get_localzone_name() or "UTC"
CLUE_HOSTS: list[str] = [host.strip().lower() for host in env.list("CLUE_HOSTS", default=[])]

CLUE_POST_OFFICE = not env.str("EMAIL_URL", "") and not env.str("CLUE_ESP", "")
CLUE_URL_GIVEN: str = env.str("CLUE_URL", "").lower().rstrip("/")
CLUE_URL: str = CLUE_URL_GIVEN or ("http://localhost:8000" if CLUE_POST_OFFICE else "")

if not ADDRESS.fullmatch(CLUE_ADDRESS):
    raise ImproperlyConfigured(
        f"CLUE_ADDRESS must be a plain address such as clue@example.com, with no + and at most 37 characters "
        f"before the @, not {CLUE_ADDRESS!r}."
    )
if CLUE_URL and not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?", CLUE_URL):
    raise ImproperlyConfigured(f"CLUE_URL must look like https://clue.example.com, with no path, not {CLUE_URL!r}.")
try:
    ZoneInfo(CLUE_TIME_ZONE)
except (LookupError, OSError, ValueError):
    raise ImproperlyConfigured(
        f"CLUE_TIME_ZONE must be a zone such as Europe/London, not {CLUE_TIME_ZONE!r}."
    ) from None


def _generated_key() -> str:
    path = CLUE_DATA_DIR / "secret_key"
    if not path.exists():
        # Written whole and then linked, so that two commands which start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=CLUE_DATA_DIR) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text()


try:
    CLUE_DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = env.str("SECRET_KEY", "") or _generated_key()
except OSError as fault:
    raise ImproperlyConfigured(f"CLUE_DATA_DIR: {CLUE_DATA_DIR} cannot be used ({fault.strerror}).") from None

TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
