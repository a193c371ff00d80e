"""Time zones as people name them."""

import re
from functools import cache
from zoneinfo import available_timezones

from games.rules.card_names import fold

# "EST" and "GMT" are zones too, but people who write them still change their clocks in summer.
EVERYDAY_NAMES = {
    "Europe/London": "uk, britain, england, scotland, wales, british, gmt, bst, edinburgh, manchester",
    "Europe/Dublin": "ireland",
    "Europe/Paris": "france, cet, cest, central european",
    "Europe/Berlin": "germany, munich",
    "Europe/Rome": "italy, milan",
    "Europe/Madrid": "spain, barcelona",
    "America/New_York": "eastern, est, edt, et, nyc, boston, washington dc, miami, atlanta",
    "America/Chicago": "central, cst, cdt, ct, dallas, houston",
    "America/Denver": "mountain, mst, mdt",
    "America/Los_Angeles": "pacific, pst, pdt, pt, california, la, san francisco, seattle",
    "Asia/Kolkata": "india, delhi, new delhi, mumbai",
    "Asia/Shanghai": "china, beijing",
    "Pacific/Auckland": "new zealand, wellington",
}


@cache
def _zones() -> dict[str, str]:
    zones = sorted(available_timezones() - {"localtime", "Factory"}, key=lambda zone: (-len(zone), zone))
    cities = {fold(zone.rpartition("/")[2]): zone for zone in zones if not re.search(r"\d", zone)}
    everyday = {name: zone for zone, names in EVERYDAY_NAMES.items() for name in names.split(", ")}
    return cities | {fold(z): z for z in zones if not re.search(r"\d", z)} | {z.lower(): z for z in zones} | everyday


def find_zone(typed: str) -> str | None:
    """The IANA name for a zone, a city, or a whole number of hours from UTC."""
    if offset := re.fullmatch(r"(?:utc|gmt) ?([-+]) ?0?([0-9]{1,2})(?::?00)?", typed.lower()):
        return _zones().get(f"etc/gmt{'-' if offset[1] == '+' else '+'}{offset[2]}")  # IANA's signs are reversed
    return _zones().get(typed.lower()) or _zones().get(fold(typed).removesuffix(" time"))
