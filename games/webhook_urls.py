"""The address of a Discord or Slack webhook in any text. It is a secret, even if it is not whole."""

import re
from urllib.parse import unquote

_SLASH = "(?:/|%2f)"  # a mail filter may have wrapped the link in one of its own
PATTERN = re.compile(
    rf"(?:https?(?::|%3a){_SLASH}{{2}})?(?:(?:ptb\.|canary\.)?discord(?:app)?\.com{_SLASH}api{_SLASH}(?:v\d+{_SLASH})?"
    rf"webhooks|hooks\.slack\.com{_SLASH}[a-z]+){_SLASH}\w(?:[\w/-]|%2f)*+(?:\?thread_id=\d+)?",
    re.IGNORECASE | re.ASCII,
)


def webhook_in(text: str) -> str:
    found = PATTERN.search(text)
    return f"https://{unquote(found[0]).rpartition('://')[2].rstrip('/')}" if found else ""


def without_webhooks(text: str, instead: str = "…") -> str:
    return PATTERN.sub(instead, text)
