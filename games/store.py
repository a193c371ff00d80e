"""Games in the database: lock, load, append."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import msgspec
from django.db import connection
from django.db.models import Q, QuerySet

from games import models
from games.deduction.hindsight import Hindsight
from games.models import sql
from games.models.review import Review
from games.play.live_game import Cause
from games.rules.cards import DUMMY, Edition, parse_edition
from games.rules.deal import Deal
from games.rules.events import Event
from games.rules.state import Game, lay_table
from games.rules.view import SeatView

_EVENTS = msgspec.json.Decoder(tuple[Event, ...])
_GAME = """
    LEFT JOIN games_secret ON games_secret.game_id = games_game.id
    LEFT JOIN games_address ON games_address.id = host_id
    LEFT JOIN games_person ON games_person.id = person_id
    WHERE games_game.id = %s"""
_COMPANY = """
    LEFT JOIN games_player ON seat_id = games_seat.id AND games_player."left" = ''
    LEFT JOIN games_address ON games_address.id = address_id
    LEFT JOIN games_person ON games_person.id = person_id
    WHERE games_seat.game_id = %s ORDER BY games_player.id"""


def freeze(edition: Edition) -> models.FrozenEdition:
    digest = hashlib.sha256(edition.source.encode()).hexdigest()
    return models.FrozenEdition.objects.get_or_create(digest=digest, defaults={"source": edition.source})[0]


@lru_cache(maxsize=32)
def _thaw(digest: str) -> Edition:
    return parse_edition(models.FrozenEdition.objects.get(digest=digest).source)


def edition_of(row: models.Game) -> Edition:
    return _thaw(row.edition_id)


def lock(game_id: str) -> models.Game:
    """The game's row, locked until the transaction ends. Rows that refer to it can still be inserted."""
    return _fetch(game_id, " FOR NO KEY UPDATE OF games_game" * connection.features.has_select_for_update)


def fetch(game_id: str) -> models.Game:
    """The game's row, with its host and its secret."""
    return _fetch(game_id, "")


def _fetch(game_id: str, locking: str) -> models.Game:
    found = sql.select_joined((models.Game, models.Secret, models.Address, models.Person), _GAME + locking, game_id)
    if not found:
        raise models.Game.DoesNotExist
    row: models.Game = found[0][0]
    secret, host, person = found[0][1:]
    if secret:
        row.secret = secret
    if host:
        row.host, host.person = host, person
    return row


def load(row: models.Game, until: int | None = None) -> Game:
    """The full state of a game that has started. For `services` alone: everyone else takes a view."""
    statement = "SELECT data FROM games_event WHERE game_id = %s AND n <= COALESCE(%s, n) ORDER BY n"
    events = ",".join([data for (data,) in sql.run(statement, row.id, until)])
    deal = msgspec.json.decode(row.secret.deal, type=Deal)
    return lay_table(edition_of(row), row.house_rules, deal).after(_EVENTS.decode(f"[{events}]"))


def view(row: models.Game, seat: str | None, until: int | None = None) -> SeatView:
    """What a seat, or with None a spectator, knows now or knew after event `until`."""
    return load(row, until).view(seat)


def hindsight(row: models.Game) -> Hindsight | None:
    """The analysis of a finished game, if it is made and can be read. Nothing that shows it may depend on it."""
    text = Review.objects.filter(game=row).values_list("hindsight", flat=True).first()
    try:
        return msgspec.json.decode(text or "", type=Hindsight)
    except msgspec.DecodeError:
        return None


def keep_deal(row: models.Game, deal: Deal) -> None:
    models.Secret.objects.create(game=row, deal=msgspec.json.encode(deal).decode())


def append(row: models.Game, events: Iterable[tuple[Event, Cause]]) -> None:
    rows = [
        models.Event(
            game_id=row.id,
            n=event.n,
            type=str(event.__struct_config__.tag),
            data=msgspec.json.encode(event).decode(),
            audience=" ".join(event.audience or ()),
            cause=cause,
        )
        for event, cause in events
    ]
    sql.insert(rows)


@dataclass
class Roster:
    """Who sits where."""

    game: models.Game
    seats: dict[str, models.Seat]  # in playing order
    players: list[models.Player]  # those who have not left
    _loaded: dict[int, Game] = field(default_factory=dict, repr=False)

    def view(self, seat: str, until: int) -> SeatView:
        """What a seat knew after that event. The mails of one change share one reading of the game."""
        if until not in self._loaded:
            self._loaded[until] = load(self.game, until)
        return self._loaded[until].view(seat)

    def at(self, suspect: str) -> list[models.Player]:
        return [player for player in self.players if player.seat.suspect == suspect]

    def player(self, player_id: int | None) -> models.Player | None:
        return next((player for player in self.players if player.id == player_id), None)

    @property
    def people(self) -> Mapping[str, tuple[str, ...]]:
        return {suspect: tuple(player.name for player in self.at(suspect)) for suspect in self.seats}

    @property
    def names(self) -> Mapping[str, str]:
        """What to call each holder of cards: "Ann", "Ben & Cat", or a bot's suspect."""
        edition = edition_of(self.game)
        names = {suspect: " & ".join(people) or edition.name(suspect) for suspect, people in self.people.items()}
        taken = list(names.values())
        twins = {s: f"{name} ({edition.short(s)})" for s, name in names.items() if taken.count(name) > 1}
        return names | twins | {DUMMY: "the dummy hand"}


def roster(row: models.Game) -> Roster:
    seats: dict[str, models.Seat] = {}
    players = []
    kinds = (models.Seat, models.Player, models.Address, models.Person)
    for seat, player, address, person in sql.select_joined(kinds, _COMPANY, row.id):
        seats.setdefault(seat.suspect, seat).game = row
        if player:
            player.game, player.seat = row, seats[seat.suspect]
            players.append(player)
        if address:
            player.address, address.person = address, person
    return Roster(row, {suspect: seats[suspect] for suspect in edition_of(row).in_order(seats)}, players)


def messages_for(row: models.Game, player: models.Player | None) -> QuerySet[models.ChatMessage]:
    """The talk that a player, or with None a spectator, may read; oldest first."""
    channel = models.ChatMessage.Channel
    readable = Q(channel=channel.NOTICE)
    if player:
        readable |= Q(channel=channel.SAY) | Q(channel=channel.NOTE, player=player)
        readable |= Q(channel=channel.WHISPER, player__seat_id=player.seat_id, created__gte=player.joined)
    return row.messages.filter(readable, hidden=False).select_related("player").order_by("id")
