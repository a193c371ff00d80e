"""One table for the tests to sit at."""

from games.orders import Vocabulary, parse
from games.rules.cards import parse_edition
from games.rules.editions import edition_files, load_edition

CLASSIC = load_edition("classic")
EDITIONS = {name: load_edition(name) for name in edition_files()}
PLAYERS = {"scarlet": ("Ann",), "mustard": ("Ben",), "white": ("Cat Lee", "Will"), "green": ("Dev",)}

RENAMED = {
    "Plum": "Проф. Слива",
    "Rope": "रस्सी",
    "Study": "書斎",
    "Hall": "St. Éloi's Hall, East",
    "Knife": "S & W .38",
}
source = CLASSIC.source
for old, new in RENAMED.items():
    source = source.replace(f'"{old}"', f'"{new}"')
SHELF = EDITIONS | {"an operator's": parse_edition(source)}


def read(text, players=PLAYERS, edition=CLASSIC):
    return parse(text, Vocabulary(edition, "scarlet", players))


def orders(text, **table):
    reading = read(text, **table)
    assert reading.problem is None
    return list(reading.orders)
