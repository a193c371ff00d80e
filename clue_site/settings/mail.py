"""How mail goes out and comes in. docs/mail-setup.md has the recipes."""

import json
import os
import re
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from clue_site.mail_urls import read_account
from clue_site.providers import OFFERED, PROVIDERS
from clue_site.settings.base import CLUE_POST_OFFICE, env

CLUE_CHANNELS = [f"games.services.notifications.{name}" for name in ("mail", "push", "chat")]

EMAIL_TIMEOUT = 20
EMAIL_URL: str = env.str("EMAIL_URL", "")
IMAP_URL: str = env.str("IMAP_URL", "")
CLUE_ESP: str = re.sub(r"[ -]", "_", env.str("CLUE_ESP", "").lower())

_seconds = env.str("CLUE_COLLECT_SECONDS", "20")
# Three minutes without a collection count as an outage, and stop every clock.
if not (re.fullmatch(r"[0-9]{1,3}(\.[0-9]+)?", _seconds) and 0.1 <= float(_seconds) <= 120):
    raise ImproperlyConfigured(f"CLUE_COLLECT_SECONDS must be a number from 0.1 to 120, not {_seconds!r}.")
CLUE_COLLECT_SECONDS = float(_seconds)

CLUE_KEYLESS_A_DAY: int = env.int("CLUE_KEYLESS_A_DAY", 500)
if CLUE_KEYLESS_A_DAY < 1:
    raise ImproperlyConfigured("CLUE_KEYLESS_A_DAY must be 1 or more.")

if IMAP_URL:
    read_account("IMAP_URL", IMAP_URL)
    if CLUE_POST_OFFICE:
        raise ImproperlyConfigured("IMAP_URL is set, but nothing sends mail. Set EMAIL_URL, or run the setup command.")


def _anymail() -> dict[str, Any]:
    if CLUE_ESP not in PROVIDERS:
        raise ImproperlyConfigured(f"CLUE_ESP must be one of {', '.join(OFFERED)}, not {CLUE_ESP!r}.")
    given = {
        name.removeprefix("ANYMAIL_"): _value(name, text.strip())
        for name, text in os.environ.items()
        if name.startswith("ANYMAIL_") and text.strip()
    }
    # Without the secret, Anymail would take anyone's word for a reply, a bounce or a complaint.
    if not re.fullmatch(r"[\w.~-]+:[\w.~-]{16,}", str(given.get("WEBHOOK_SECRET")), re.ASCII):
        raise ImproperlyConfigured(
            "ANYMAIL_WEBHOOK_SECRET must be set to a name, a colon and 16 or more random letters and digits. "
            "To make one: python3 -c \"import secrets; print('clue:' + secrets.token_hex(16))\""
        )
    if missing := [f"ANYMAIL_{name}" for name in PROVIDERS[CLUE_ESP].needs if name not in given]:
        raise ImproperlyConfigured(f"CLUE_ESP is {CLUE_ESP}, so set {' and '.join(missing)}.")
    defaults: dict[str, Any] = {}
    if PROVIDERS[CLUE_ESP].tracking_switch:
        defaults = {"track_clicks": False, "track_opens": False}
    if CLUE_ESP == "postmark":
        defaults["extra_headers"] = {"X-PM-KeepID": "true"}  # or it replaces the Message-ID
    return given | {"REQUESTS_TIMEOUT": EMAIL_TIMEOUT, "SEND_DEFAULTS": defaults | given.get("SEND_DEFAULTS", {})}


def _value(name: str, text: str) -> Any:
    if not name.endswith(("_DEFAULTS", "_PARAMS")):
        return {"true": True, "false": False}.get(text.lower(), text)
    try:
        return {**json.loads(text)}
    except (ValueError, TypeError):
        raise ImproperlyConfigured(f"{name} must be a JSON object.") from None


if CLUE_POST_OFFICE:
    EMAIL_BACKEND = "games.outbound.post_office.PostOfficeBackend"
elif CLUE_ESP:
    ANYMAIL = _anymail()
    EMAIL_BACKEND = f"anymail.backends.{CLUE_ESP}.EmailBackend"
    # A webhook may hold a whole mail twice over. games.web.webhooks keeps the usual limit on every other request.
    DATA_UPLOAD_MAX_MEMORY_SIZE = 128 * 1024 * 1024
else:
    read_account("EMAIL_URL", EMAIL_URL)
    EMAIL_BACKEND = "games.outbound.transport.SmtpBackend"
