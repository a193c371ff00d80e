"""Options, suspects and bots as they are typed on a command line."""

from argparse import ArgumentParser

from django.core.management.base import CommandError

from games import bots
from games.rules.card_names import fold, spellings
from games.rules.cards import Edition
from games.rules.options import OPTIONS, PRESETS


def add_house_rules(parser: ArgumentParser) -> None:
    parser.add_argument("--preset", default="classic", metavar="NAME", help="a set of options; see below")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE", help="a house rule; see below")
    lines = [
        "presets:",
        *(f"  {preset.name:<9}{preset.summary}\n{'':11}{preset.likely_length}" for preset in PRESETS.values()),
    ]
    lines += ["", "options (the first value of each is its default):"]
    for option in OPTIONS.values():
        lines += [f"  {f'{option.name}={value}':<29}{meaning}" for value, meaning in option.values.items()]
    parser.epilog = "\n".join(lines)


def suspect_called(name: str, edition: Edition) -> str:
    for suspect in edition.suspects:
        if fold(name) in spellings(edition.cards[suspect]):
            return suspect
    raise CommandError(f"There is no suspect called {name.strip()!r}. Choose from: {', '.join(edition.suspects)}.")


def level_called(name: str) -> str:
    if fold(name) not in bots.LEVELS:
        raise CommandError(f"There is no bot called {name.strip()!r}. Choose from: {', '.join(bots.LEVELS)}.")
    return fold(name)
