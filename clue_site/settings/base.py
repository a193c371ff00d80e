"""The data folder and the site's identity."""

import os
import secrets
import tempfile
from contextlib import suppress

import tzlocal
from django.core.exceptions import ImproperlyConfigured

from clue_site.environment import CLUE_DATA_DIR as CLUE_DATA_DIR
from clue_site.environment import CLUE_EDITIONS_DIR as CLUE_EDITIONS_DIR
from clue_site.environment import env as env

CLUE_ADDRESS: str = env.str("CLUE_ADDRESS", "").strip().lower() or "clue@localhost"
CLUE_TIME_ZONE: str = env.str("CLUE_TIME_ZONE", "").strip() or tzlocal.get_localzone_name() or "UTC"
CLUE_HOSTS: list[str] = [host.strip().lower() for host in env.list("CLUE_HOSTS", default=[])]

CLUE_POST_OFFICE = not env.str("EMAIL_URL", "") and not env.str("CLUE_ESP", "")
CLUE_URL_GIVEN: str = env.str("CLUE_URL", "").strip().rstrip("/")
CLUE_URL: str = CLUE_URL_GIVEN or ("http://localhost:8000" if CLUE_POST_OFFICE else "")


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
USE_I18N = False
