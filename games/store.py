"""Games in the database: lock, load, append."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

import msgspec
from django.db.models import Q, QuerySet

from games import models
from games.deduction.hindsight import Hindsight
from games.models.review import Review
from games.play.sitting import Cause
from games.rules.cards import DUMMY, Edition, parse_edition
from games.rules.deal import Deal
from games.rules.events import Event
from games.rules.state import Game, lay_table
from games.rules.view import SeatView

_EVENTS = msgspec.json.Decoder(tuple[Event, ...])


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
    rows = models.Game.objects.select_for_update(of=("self",), no_key=True)
    return rows.select_related("host__person", "secret").get(id=game_id)


def load(row: models.Game, until: int | None = None) -> Game:
    """The full state of a game that has started. For `services` alone: everyone else takes a view."""
    events = models.Event.objects.filter(game_id=row.id).order_by("n")
    if until is not None:
        events = events.filter(n__lte=until)
    deal = msgspec.json.decode(row.secret.deal, type=Deal)
    history = _EVENTS.decode(f"[{','.join(events.values_list('data', flat=True))}]")
    return lay_table(edition_of(row), row.house_rules, deal).after(history)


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
    models.Event.objects.bulk_create(
        models.Event(
            game=row,
            n=event.n,
            type=str(event.__struct_config__.tag),
            data=msgspec.json.encode(event).decode(),
            audience=" ".join(event.audience or ()),
            cause=cause,
        )
        for event, cause in events
    )


@dataclass
class Company:
    """Who sits where."""

    game: models.Game
    seats: dict[str, models.Seat]  # in playing order
    players: list[models.Player]  # those who have not left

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


def company(row: models.Game) -> Company:
    found = {seat.id: seat for seat in row.seats.all()}
    players = list(row.players.filter(left="").select_related("address__person").order_by("id"))
    for player in players:
        player.seat = found[player.seat_id]
    by_suspect = {seat.suspect: seat for seat in found.values()}
    return Company(row, {s: by_suspect[s] for s in edition_of(row).in_order(by_suspect)}, players)


def messages_for(row: models.Game, player: models.Player | None) -> QuerySet[models.Message]:
    """The talk that a player, or with None a spectator, may read; oldest first."""
    channel = models.Message.Channel
    readable = Q(channel=channel.NOTICE)
    if player:
        readable |= Q(channel=channel.SAY) | Q(channel=channel.NOTE, player=player)
        readable |= Q(channel=channel.WHISPER, player__seat_id=player.seat_id, created__gte=player.joined)
    return row.messages.filter(readable, hidden=False).select_related("player").order_by("id")
