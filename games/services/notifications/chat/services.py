"""Discord and Slack: which addresses are theirs, and how text is made to stay text there."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from games.outbound.user_text import one_line, without_links


@dataclass(frozen=True)
class Service:
    name: str
    urls: re.Pattern[str]
    escape: Callable[[str], str]
    bold: str  # the mark on either side
    payload: Callable[[str], dict[str, object]]

    def text(self, line: str, bold: bool = False) -> str:
        """Names and titles are people's own words. An invisible space after an @ keeps it from calling anyone."""
        plain = self.escape(without_links(one_line(line))).replace("@", "@\u200b")
        return f"{self.bold}{plain}{self.bold}" if bold else plain


DISCORD = Service(
    "Discord",
    re.compile(
        r"https://((ptb|canary)\.)?discord(app)?\.com/api/(v\d+/)?webhooks/\d+/[\w-]+(\?thread_id=\d+)?", re.ASCII
    ),
    lambda text: re.sub(r"[\\*_~`|<>#\[\]]|^-", r"\\\g<0>", text),
    "**",
    lambda text: {"content": text, "allowed_mentions": {"parse": []}, "flags": 4},  # 4: no previews of links
)
SLACK = Service(
    "Slack",
    re.compile(r"https://hooks\.slack\.com/services/\w+/\w+/\w+", re.ASCII),
    lambda text: escape(text, quote=False),
    "",  # its markup has no way to escape, so it is switched off
    lambda text: {"text": text, "mrkdwn": False, "parse": "none", "unfurl_links": False, "unfurl_media": False},
)
SERVICES = {service.name: service for service in (DISCORD, SLACK)}
