import re
from argparse import ArgumentParser
from email.utils import unquote
from typing import Any

from django.core.management.base import CommandError
from django.db import transaction

from games.management import database
from games.management.base import ClueCommand
from games.management.choices import add_house_rules, level_called, suspect_called
from games.rules.cards import Edition
from games.rules.options import check_table, choose_options
from games.rules.refusal import SetupError
from games.rules.setup_check import read_setup
from games.services.accounts.people import address_for, name_from
from games.services.gameplay import deal
from games.services.refused import Refused

NAMED = re.compile(r"([^<>]*)<([^<>]*)>")


class Command(ClueCommand):
    help = "Start a game at once, with no invitations, and print its id as the last line."
    mistakes = (SetupError, Refused)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--player", dest="entrants", action="append", default=[], type=lambda text: (_person, text),
            metavar='"[SUSPECT=]Ann <ann@example.com>"',
            help="a person; the same suspect twice makes partners, and a partner needs no address",
        )  # fmt: skip
        parser.add_argument(
            "--bot", dest="entrants", action="append", type=lambda text: (_bot, text), metavar="[SUSPECT=]LEVEL",
            help="a computer player: easy, normal or sharp",
        )  # fmt: skip
        parser.add_argument("--title", default="", help="the game's name, in the subject of its mail")
        parser.add_argument("--setup", metavar="FILE", help="a JSON file that arranges cards, pieces and dice")
        add_house_rules(parser)

    def handle(self, *args: Any, **given: Any) -> None:
        options = choose_options(given["option"], given["preset"])
        edition = deal.edition_for(options)
        if not given["entrants"]:
            raise CommandError(
                'Nobody is playing. Add a --player "Ann <ann@example.com>" or a --bot easy for each seat.'
            )
        database.migrate(only_if_new=True)
        with transaction.atomic():
            entrants = [make(*_seated(text, edition)) for make, text in given["entrants"]]
            seats = deal.seating(edition, entrants)
            check_table(edition, options, len(seats), given["preset"])
            setup = read_setup(given["setup"], edition, options, seats) if given["setup"] is not None else None
            row = deal.start(entrants, options, setup, given["title"])
        for suspect, sharing in seats.items():
            self.stdout.write(f"{edition.name(suspect)}: {' & '.join(e.name or f'{e.bot} bot' for e in sharing)}")
        self.stdout.write(row.id)


def _seated(text: str, edition: Edition) -> tuple[str | None, str]:
    name, equals, rest = text.partition("=")
    if not equals or any(mark in name for mark in '<"@'):  # an address or a quoted name may hold an = of its own
        return None, text.strip()
    return suspect_called(name, edition), rest.strip()


def _bot(suspect: str | None, level: str) -> deal.Entrant:
    return deal.Entrant(suspect=suspect, bot=level_called(level))


def _person(suspect: str | None, text: str) -> deal.Entrant:
    if named := NAMED.fullmatch(text):
        name, email = unquote(named[1].strip()), named[2]
    elif "<" in text or ">" in text or text.count("@") > 1:
        raise CommandError(f'Write each player as --player "Ann <ann@example.com>", not as {text[:80]!r}.')
    elif "@" in text:
        name, _, email = " ".join(text.split()).rpartition(" ")
    elif text:
        return deal.Entrant(text, None, suspect)
    else:
        raise CommandError('A --player is empty. Write it as "Ann <ann@example.com>".')
    address = address_for(email, name)
    return deal.Entrant(name or name_from(address.email), address, suspect)
