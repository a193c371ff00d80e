"""The real settings, with nothing from the machine's environment and no data left behind."""

import atexit
import os
import shutil
import tempfile

_data = tempfile.mkdtemp(prefix="clue-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
_outside = dict(os.environ)
os.environ.update(
    dict.fromkeys(("EMAIL_URL", "IMAP_URL", "REDIS_URL", "CLUE_ESP", "CLUE_HOSTS", "CLUE_PRODUCTION"), ""),
    CLUE_DATA_DIR=_data,
    CLUE_ADDRESS="clue@game.example",
    CLUE_URL="http://localhost:8000",
    CLUE_TIME_ZONE="Europe/London",
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", f"sqlite:///{_data}/clue.sqlite3"),
)

from clue_site.settings import *  # noqa: E402, F403

# The servers that tests start must not inherit any of this, nor a developer's `.env`.
os.environ.clear()
os.environ.update(_outside)

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
