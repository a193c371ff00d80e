"""The environment, the data folder and the site's identity."""

import secrets
from contextlib import suppress
from pathlib import Path

import environ
import tzlocal

env = environ.Env()
env.read_env(Path.cwd() / ".env")

CLUE_DATA_DIR = Path(env.str("CLUE_DATA_DIR", "data")).resolve()
CLUE_DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
CLUE_EDITIONS_DIR = CLUE_DATA_DIR / "editions"
CLUE_ADDRESS: str = env.str("CLUE_ADDRESS", "clue@localhost").lower()
CLUE_TIME_ZONE: str = env.str("CLUE_TIME_ZONE", "") or tzlocal.get_localzone_name() or "UTC"
CLUE_HOSTS: list[str] = [host.strip().lower() for host in env.list("CLUE_HOSTS", default=[])]

CLUE_POST_OFFICE = not env.str("EMAIL_URL", "") and not env.str("CLUE_ESP", "")
CLUE_URL: str = env.str("CLUE_URL", "").rstrip("/") or ("http://localhost:8000" if CLUE_POST_OFFICE else "")

with suppress(FileExistsError), (CLUE_DATA_DIR / "secret_key").open("x") as key_file:
    key_file.write(secrets.token_urlsafe(50))
SECRET_KEY = env.str("SECRET_KEY", "") or (CLUE_DATA_DIR / "secret_key").read_text()

TIME_ZONE = "UTC"
USE_I18N = False
