"""Create a game, seat its players and deal."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games import bots, store
from games.messages.channels import TableHasChat
from games.models import Address, Game, Person, Player, Seat
from games.models.game import TITLE_LENGTH
from games.rules.cards import Edition
from games.rules.editions import load_edition
from games.rules.options import Options
from games.rules.referee import new_game
from games.rules.refusal import SetupError
from games.rules.setup import Setup
from games.services.accounts.people import clean_name, one_line
from games.services.gameplay.absence import begin_on_holiday
from games.services.gameplay.transaction import locked_game
from games.services.notifications.chat import webhooks
from games.words import language


@dataclass(frozen=True)
class Entrant:
    """A person or a bot. Two people with one suspect are partners; one of them may have no address."""

    name: str = ""
    address: Address | None = None
    suspect: str | None = None  # None: the next in playing order
    bot: str | None = None  # its level


def edition_for(options: Options) -> Edition:
    return load_edition(options.edition, settings.CLUE_EDITIONS_DIR)


def create(title: str, options: Options, host: Address | None) -> Game:
    """A game with no seats yet, in the language in which it is asked for. Raises SetupError or Refused."""
    return Game.objects.create(
        title=one_line(title, "title", TITLE_LENGTH),
        host=host,
        edition=store.freeze(edition_for(options)),
        options=msgspec.to_builtins(options),
        language=language(),
    )


def seating(edition: Edition, entrants: Sequence[Entrant]) -> dict[str, list[Entrant]]:
    """Who sits where, in playing order. Raises SetupError."""
    free = iter(suspect for suspect in edition.suspects if suspect not in {entrant.suspect for entrant in entrants})
    seats: dict[str, list[Entrant]] = {}
    for entrant in entrants:
        suspect = entrant.suspect or next(free, None)
        if suspect is None:
            raise SetupError(f"This edition has {len(edition.suspects)} seats. More people can play as partners.")
        if suspect not in edition.suspects:
            raise SetupError(f"There is no suspect called {suspect!r}. Choose from: {', '.join(edition.suspects)}.")
        if entrant.bot is not None and entrant.bot not in bots.LEVELS:
            raise SetupError(f"There is no bot called {entrant.bot!r}. Choose from: {', '.join(bots.LEVELS)}.")
        seats.setdefault(suspect, []).append(replace(entrant, suspect=suspect))
    for suspect, sharing in seats.items():
        if len(sharing) > 1 and any(entrant.bot for entrant in sharing):
            raise SetupError(f"A bot cannot share the seat of {edition.name(suspect)}.")
        if not any(entrant.bot or entrant.address for entrant in sharing):
            raise SetupError(f"{sharing[0].name} needs an email address, or a partner who has one.")
    return {suspect: seats[suspect] for suspect in edition.in_order(seats)}


@transaction.atomic
def begin(row: Game, entrants: Sequence[Entrant], setup: Setup | None = None) -> None:
    """Deal, and mail everyone. Raises SetupError or Refused."""
    edition = store.edition_of(row)
    seats = seating(edition, entrants)
    game = new_game(edition, row.house_rules, seats, secrets.token_hex(32), setup)
    for suspect, sharing in seats.items():
        seat = Seat.objects.create(game=row, suspect=suspect, bot=sharing[0].bot or "")
        for entrant in sharing if not seat.bot else ():
            if entrant.address and entrant.address.person.banned:
                raise SetupError(f"{entrant.address.email} cannot play on this server.")
            player = Player(game=row, seat=seat, name=clean_name(entrant.name), address=entrant.address)
            if entrant.address and entrant.address.standing == Address.Standing.COMPLAINED:
                player.absence = Player.Absence.UNSUBSCRIBED  # no mail goes there, so none would start their clock
            player.mail_amount = player.person.mail_amount if player.person else player.mail_amount
            player.save()
    store.keep_deal(row, game.deal)
    store.append(row, ((event, "deal") for event in game.events))
    row.status, row.started = Game.Status.RUNNING, timezone.now()
    row.time_zone = Person.objects.filter(addresses=row.host_id or 0).values_list("time_zone", flat=True).first() or ""
    row.save(update_fields=["status", "started", "time_zone"])
    with locked_game(row.id) as locked:
        locked.table_sees = True
        if services := webhooks.at_the_deal(row):
            locked.announce(TableHasChat(tuple(services)))
        begin_on_holiday(locked)


@transaction.atomic
def start(entrants: Sequence[Entrant], options: Options, setup: Setup | None = None, title: str = "") -> Game:
    """Start a game at once, with no invitations. The first person is its host."""
    host = next((entrant for entrant in entrants if entrant.address), None)
    title = title or (f"{clean_name(host.name)}'s game" if host else "Bots' game")
    row = create(title, options, host.address if host else None)
    begin(row, entrants, setup)
    return row
