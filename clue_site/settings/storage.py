"""The database."""

from clue_site.settings.base import CLUE_DATA_DIR, env

DATABASES = {"default": env.db_url("DATABASE_URL", f"sqlite:///{CLUE_DATA_DIR / 'clue.sqlite3'}")}
DATABASES["default"] |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # SQLite has no row locks: a transaction takes the one write lock as it begins, and waits for it.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
