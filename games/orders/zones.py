"""Time zones as people name them: by a zone, a city, a country, a US state or the hours from UTC."""

import re
from collections import defaultdict
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from games.orders.messages import UnreadTimeZone, WhichTimeZone
from games.rules.card_names import fold
from games.words import Reason

LONGEST = 60  # characters
MOST_CHOICES = 6
RIVAL = 12  # a namesake with less than this fraction of the people is meant only if its country or state is named
# "EST" and "GMT" are zones too, but people who write them still change their clocks in summer.
EVERYDAY_NAMES = {
    "Europe/London": "uk, britain, england, scotland, wales, british, gmt, bst, edinburgh, manchester",
    "Europe/Dublin": "ireland",
    "Europe/Amsterdam": "holland",
    "Europe/Paris": "france, cet, cest, central european",
    "Europe/Berlin": "germany, munich, cologne",
    "Europe/Rome": "italy, milan",
    "Europe/Madrid": "spain, barcelona, seville",
    "America/New_York": "eastern, est, edt, et, nyc, boston, washington dc, miami, atlanta",
    "America/Chicago": "central, cst, cdt, ct, dallas, houston",
    "America/Denver": "mountain, mst, mdt",
    "America/Los_Angeles": "pacific, pst, pdt, pt, california, la, san francisco, seattle",
    "Asia/Kolkata": "india, delhi, new delhi, mumbai, bangalore, bombay, madras",
    "Asia/Shanghai": "china, beijing",
    "Pacific/Auckland": "new zealand, wellington",
}
# No zone is named for these hours from UTC, so each is a place that keeps them.
PART_HOURS = {
    "-9:30": "Pacific/Marquesas", "-3:30": "America/St_Johns", "-2:30": "America/St_Johns", "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul", "+5:30": "Asia/Kolkata", "+5:45": "Asia/Kathmandu", "+6:30": "Asia/Yangon",
    "+8:45": "Australia/Eucla", "+9:30": "Australia/Darwin", "+10:30": "Australia/Adelaide",
    "+12:45": "Pacific/Chatham", "+13:45": "Pacific/Chatham",
}  # fmt: skip
ALSO_CALLED = {
    "GB": ("uk", "england", "scotland", "wales", "northern ireland"), "US": ("usa", "america"), "AE": ("uae",),
    "CZ": ("czech republic",), "KR": ("korea",), "TR": ("turkiye",),
}  # fmt: skip


class City(NamedTuple):
    thousands: int  # of people
    zone: str
    label: str  # which tells it from its namesakes
    regions: frozenset[str]  # the names and codes of its country and state


def read_zone(typed: str) -> str | Reason:
    """The IANA name, or why there is none."""
    words = typed[:LONGEST]
    if zone := _by_offset(words) or _zones().get(words.lower()) or _zones().get(fold(words).removesuffix(" time")):
        return zone
    choices: dict[object, City] = {}
    for city in sorted(_cities_meant(_plain(words).removesuffix(" time")), reverse=True):
        choices.setdefault(_winter_and_summer(city.zone), city)
    if len(choices) > 1:
        return WhichTimeZone(words, tuple(city.label for city in choices.values())[:MOST_CHOICES])
    return next((city.zone for city in choices.values()), UnreadTimeZone(words))


def _by_offset(typed: str) -> str | None:
    offset = re.fullmatch(r"(?:utc|gmt)? ?([-+−]) ?0?([0-9]{1,2}?)(?:[:.]?(00|30|45)|\.(5))?", typed.lower())
    if not offset:
        return None
    east, hours, minutes = offset[1] == "+", offset[2], "30" if offset[4] else offset[3] or "00"
    if minutes == "00":
        return _zones().get(f"etc/gmt{'-' if east else '+'}{hours}")  # IANA's signs are reversed
    return PART_HOURS.get(f"{'+' if east else '-'}{hours}:{minutes}")


def _cities_meant(name: str) -> list[City]:
    cities, regions = _places()
    words = name.split()
    for cut in range(len(words) - 1, 0, -1):  # "portland oregon"
        within = " ".join(words[cut:]).removeprefix("in ")
        if found := [city for city in cities.get(" ".join(words[:cut]), ()) if within in city.regions]:
            return found
    found = regions.get(name) or cities.get(name, [])
    largest = max((city.thousands for city in found), default=0)
    return [city for city in found if name in regions or city.thousands * RIVAL >= largest]


def _winter_and_summer(zone: str) -> object:
    """Places whose clocks agree need not be told apart."""
    return tuple(datetime(2027, month, 15, tzinfo=UTC).astimezone(ZoneInfo(zone)).utcoffset() for month in (1, 7))


def _plain(name: str) -> str:
    return re.sub(r"\bsaint\b", "st", re.sub(r"\bthe ", "", fold(name)))


@cache
def _zones() -> dict[str, str]:
    zones = sorted(available_timezones() - {"localtime", "Factory"}, key=lambda zone: (-len(zone), zone))
    cities = {fold(zone.rpartition("/")[2]): zone for zone in zones if not re.search(r"\d", zone)}
    everyday = {name: zone for zone, names in EVERYDAY_NAMES.items() for name in names.split(", ")}
    return cities | {fold(z): z for z in zones if not re.search(r"\d", z)} | {z.lower(): z for z in zones} | everyday


@cache
def _places() -> tuple[dict[str, list[City]], dict[str, list[City]]]:
    """The cities of each name, and those in each country and state."""
    by_name, by_region = defaultdict(list), defaultdict(list)
    for line in files(__package__).joinpath("places.tsv").read_text("utf-8").splitlines():
        if line.startswith("#"):
            continue
        zone, country_code, country, state_code, state, *entries = line.split("\t")
        names = {_plain(name) for name in (country, state, *ALSO_CALLED.get(country_code, ())) if name}
        names |= {"us"} if state else set()
        regions = frozenset(names | {country_code.lower(), state_code.lower()})
        for name, _, thousands in (entry.rpartition(":") for entry in entries):
            city = City(int(thousands), zone, f"{name} in {state or country}", regions)
            for key in {_plain(name), _plain(re.split(r" (?:am|upon|de|del) ", name)[0])}:  # Frankfurt am Main
                by_name[key].append(city)
            for region in names:
                by_region[region].append(city)
    return dict(by_name), dict(by_region)
