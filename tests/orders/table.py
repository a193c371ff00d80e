"""One table for the tests to sit at."""

from games.orders import Vocabulary, parse
from games.rules.editions import edition_files, load_edition

CLASSIC = load_edition("classic")
EDITIONS = {name: load_edition(name) for name in edition_files()}
PLAYERS = {"scarlet": ("Ann",), "mustard": ("Ben",), "white": ("Cat Lee", "Will"), "green": ("Dev",)}


def read(text, players=PLAYERS, edition=CLASSIC):
    return parse(text, Vocabulary(edition, "scarlet", players))


def orders(text, **table):
    reading = read(text, **table)
    assert reading.problem is None
    return list(reading.orders)
