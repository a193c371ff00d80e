"""The database."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured

from clue_site.settings.base import CLUE_DATA_DIR, env

_url = env.str("DATABASE_URL", "")
try:
    if _url and not _url.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise ValueError
    _database: dict[str, Any] = env.db_url_config(_url) if _url else {"ENGINE": "django.db.backends.sqlite3"}
    if _database.get("NAME") in ("", ":memory:"):  # games would vanish when the command ends
        raise ValueError
except ValueError:  # its own message might quote the password
    raise ImproperlyConfigured(
        "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/NAME, with any @ : / # in the password "
        "percent-encoded."
    ) from None

_database |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
if "sqlite" in _database["ENGINE"]:
    _database.setdefault("NAME", str(CLUE_DATA_DIR / "clue.sqlite3"))
    # SQLite has no row locks: a transaction takes the one write lock as it begins, and waits for it.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    # Without these, a server that has vanished is waited for as long as TCP likes.
    _patience = {"connect_timeout": 5, "keepalives_idle": 30, "tcp_user_timeout": 30_000}
    _database["OPTIONS"] = (
        _patience | {"server_side_binding": True, "prepare_threshold": 2} | _database.get("OPTIONS", {})
    )
    if str(_database["OPTIONS"]["prepare_threshold"]).lower() == "none":  # for PgBouncer
        _database["OPTIONS"]["prepare_threshold"] = None
DATABASES = {"default": _database}
