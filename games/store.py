"""Games in the database: lock, load, append."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any

import msgspec
from django.db.models import Exists, FilteredRelation, Q, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext

from games import models
from games.deduction.hindsight import Hindsight
from games.models.review import Review
from games.play.live_game import Cause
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


def edition_of(row: models.Game | models.Club) -> Edition:
    return _thaw(row.edition_id)


def lock(game_id: str) -> models.Game:
    """The game's row, locked until the transaction ends. Rows that refer to it can still be inserted."""
    return _games().select_for_update(of=("self",), no_key=True).get(id=game_id)


def fetch(game_id: str) -> models.Game:
    """The game's row, with its host and its secret."""
    return _games().get(id=game_id)


def _games() -> QuerySet[models.Game]:
    return models.Game.objects.select_related("secret", "host__person")


def load(row: models.Game, until: int | None = None) -> Game:
    """The full state of a game that has started. For `services` alone: everyone else takes a view."""
    stored = row.events.order_by("n").values_list("data", flat=True)
    events = ",".join(stored if until is None else stored.filter(n__lte=until))
    deal = msgspec.json.decode(row.secret.deal, type=Deal)
    return lay_table(edition_of(row), row.house_rules, deal).after(_EVENTS.decode(f"[{events}]"))


def view(row: models.Game, seat: str | None, until: int | None = None) -> SeatView:
    """What a seat, or with None a spectator, knows now or knew after event `until`."""
    return load(row, until).view(seat).for_people()


def hindsight(row: models.Game) -> Hindsight | None:
    """The analysis of a finished game, if it is made and can be read. Nothing that shows it may depend on it."""
    text = Review.objects.filter(game=row, due_at=None).values_list("hindsight", flat=True).first()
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
    models.Event.objects.bulk_create(rows)


@dataclass
class Roster:
    """Who sits where, and what they are asked: one reading of a game's rows, which a change keeps up to date."""

    game: models.Game
    seats: dict[str, models.Seat]  # in playing order
    players: list[models.Player]  # those who have not left
    clocks: list[models.Clock]
    last_message: int
    _has_holds: bool
    _loaded: dict[int | None, Game] = field(default_factory=dict, repr=False)

    def view(self, seat: str | None, until: int | None = None) -> SeatView:
        """What a seat knows, or knew after that event. All who ask share one reading of the events."""
        if until not in self._loaded:
            self._loaded[until] = load(self.game, until)
        return self._loaded[until].view(seat).for_people(self.seats[seat].prefers if seat else ())

    def keep(self, game: Game) -> None:
        """The game as it stands after a change, so that the page which answers it need not load it."""
        self._loaded[None] = game

    @cached_property
    def holds(self) -> list[models.Hold]:
        """Those that bear on its clocks, or on any that start now."""
        since = min((clock.since for clock in self.clocks if clock.since), default=timezone.now())
        return list(_holds_since(self.game, since)) if self._has_holds else []

    @cached_property
    def questions(self) -> list[models.Question]:
        """The newest first. One that is answered stays here, no longer open."""
        return list(self.game.questions.filter(open=True).order_by("-id"))

    def questions_to(self, player: models.Player) -> list[models.Question]:
        return [q for q in self.questions if q.open and (q.player_id == player.id or q.seat_id == player.seat_id)]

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
        return names | twins | {DUMMY: gettext("the dummy hand")}


def roster(row: models.Game) -> Roster:
    """In one query, which has a row for each of a seat's players and clocks."""
    joined: Any = row.seats.annotate(
        player=FilteredRelation("players", condition=Q(players__left="")),
        clock=FilteredRelation("clocks"),
        last_message=Subquery(row.messages.order_by("-id").values("id")[:1]),
        has_holds=Exists(_holds_since(row, row.started or row.created)),
    )
    found = list(joined.select_related("player__address__person", "clock"))
    players: dict[int, Any] = {}
    clocks: dict[int, Any] = {}
    seats: dict[str, models.Seat] = {}
    for each in found:
        seat = seats.setdefault(each.suspect, each)
        for related, by_id in ((getattr(each, "player", None), players), (getattr(each, "clock", None), clocks)):
            if related:
                related.game, related.seat = row, seat
                by_id[related.id] = related
    return Roster(
        row,
        {suspect: seats[suspect] for suspect in edition_of(row).in_order(seats)},
        [players[key] for key in sorted(players)],
        [clocks[key] for key in sorted(clocks)],
        max((each.last_message or 0 for each in found), default=0),
        any(each.has_holds for each in found),
    )


def _holds_since(row: models.Game, since: datetime) -> QuerySet[models.Hold]:
    return models.Hold.objects.filter(Q(game=row) | Q(game=None), Q(ends=None) | Q(ends__gt=since)).order_by("id")


def messages_for(row: models.Game, player: models.Player | None) -> QuerySet[models.ChatMessage]:
    """The talk that a player, or with None a spectator, may read; oldest first."""
    channel = models.ChatMessage.Channel
    readable = Q(channel=channel.NOTICE)
    if player:
        readable |= Q(channel=channel.SAY) | Q(channel=channel.NOTE, player=player)
        readable |= Q(channel=channel.WHISPER, player__seat_id=player.seat_id, created__gte=player.joined)
    return row.messages.filter(readable, hidden=False).select_related("player").order_by("id")
