"""Listening, proxies, metrics, and the switch that refuses whatever is unsafe on a public server."""

import re

from django.core.exceptions import ImproperlyConfigured

from clue_site.settings.base import CLUE_ADDRESS, CLUE_POST_OFFICE, CLUE_URL, env
from clue_site.settings.queues import REDIS_URL
from clue_site.settings.storage import DATABASES

_switch = env.str("CLUE_PRODUCTION", "").lower()
CLUE_PRODUCTION = _switch in ("1", "true", "yes", "on")
if not CLUE_PRODUCTION and _switch not in ("", "0", "false", "no", "off"):
    raise ImproperlyConfigured(f"CLUE_PRODUCTION must be true or false, not {_switch!r}.")


def _listen(name: str, port: int) -> str:
    address: str = env.str(name, "") or f"127.0.0.1:{port}"
    if not re.fullmatch(r".+:[0-9]{1,5}", address) or not 0 < int(address.rpartition(":")[2]) < 65536:
        raise ImproperlyConfigured(f"{name} must be an address and a port, such as 0.0.0.0:{port}, not {address!r}.")
    return address


CLUE_WEB_LISTEN = _listen("CLUE_WEB_LISTEN", 8000)
CLUE_SMTP_LISTEN = _listen("CLUE_SMTP_LISTEN", 2525)
CLUE_METRICS_KEY: str = env.str("CLUE_METRICS_KEY", "")

# Nothing here speaks TLS itself, so an https address means at least one proxy.
_proxies = env.str("CLUE_PROXIES", "") or str(int(CLUE_URL.startswith("https://")))
if not _proxies.isdecimal():
    raise ImproperlyConfigured(f"CLUE_PROXIES must be the number of proxies in front of the site, not {_proxies!r}.")
CLUE_PROXIES = int(_proxies)
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if CLUE_PROXIES else None

if CLUE_PRODUCTION:
    _key = env.str("SECRET_KEY", "")
    _needs = {
        "SECRET_KEY to 50 or more random characters": len(_key) >= 50 and len(set(_key)) >= 10,
        "DATABASE_URL to a PostgreSQL database": "postgresql" in DATABASES["default"]["ENGINE"],
        "REDIS_URL": REDIS_URL,
        "EMAIL_URL to an SMTP server, or CLUE_ESP": env.str("EMAIL_URL", "").lower().startswith("smtp")
        or (not CLUE_POST_OFFICE and env.str("CLUE_ESP", "")),
        "CLUE_URL to an https:// address": CLUE_URL.startswith("https://"),
        "CLUE_ADDRESS to an address that players can write to": "." in CLUE_ADDRESS.partition("@")[2],
        "CLUE_PROXIES to 1 or more": CLUE_PROXIES or not CLUE_URL.startswith("https://"),
        "CLUE_METRICS_KEY to 20 or more characters, or to nothing": not 0 < len(CLUE_METRICS_KEY) < 20,
        "CLUE_LOG_LEVEL above DEBUG, which can log cards": env.str("CLUE_LOG_LEVEL", "").upper() != "DEBUG",
    }
    if _unmet := [need for need, met in _needs.items() if not met]:
        raise ImproperlyConfigured(f"CLUE_PRODUCTION is on, so set {'; '.join(_unmet)}.")

    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]  # asked from inside, past the proxy
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and preloading, would bind other sites on the host's domain.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
