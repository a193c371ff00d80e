"""A stamp changes whenever a page would, and with nothing that its reader may not know. A poll is one query."""

import hashlib
from functools import cache
from operator import attrgetter

import msgspec
from django.db.models import F, Func, Model, OuterRef, Q, QuerySet, Subquery
from django.db.models.expressions import Combinable
from django.db.models.functions import Length

from games.models import ChatMessage, Clock, Game, Player, Question
from games.web.keys import clean_key

# What the whole table sees raises the game's version, save for a deadline, which is set when its mail has gone.
OWN = ("game__version", "absence", "away_from", "away_until", "seat__plan", "seat__marks", "seat__auto", "seat__manual")


def of_seat(link_key: str) -> str | None:
    return _digest(_seats().filter(link_key=clean_key(link_key)).values_list(*OWN, *_NEWS).first())


def of_loaded_seat(player: Player) -> str:
    """Take it before reading the talk, questions and clocks, so that a change meanwhile is fetched again."""
    own = attrgetter(*(field.replace("__", ".") for field in OWN))(player)
    return _digest((*own, *_seats().values_list(*_NEWS).get(id=player.id))) or ""


def of_table(watch_key: str) -> str | None:
    games = Game.objects.filter(watch_key=clean_key(watch_key)).annotate(deadline=_deadline("id"))
    return _digest(games.values_list("version", "status", "deadline").first())


_NEWS = ("deadline", "asked", "private_talk")


@cache
def _seats() -> QuerySet[Player]:
    channel = ChatMessage.Channel
    asked = Question.objects.filter(Q(player=OuterRef("id")) | Q(seat=OuterRef("seat")), open=True)
    talk = ChatMessage.objects.filter(
        Q(channel=channel.NOTE, player=OuterRef("id")) | Q(channel=channel.WHISPER, player__seat=OuterRef("seat")),
        game=OuterRef("game"),
        hidden=False,
    )
    # The sum changes when one comes or goes, and when a note is rewritten.
    news = _deadline("game"), _over(asked, "SUM", "id"), _over(talk, "SUM", F("id") + Length("text"))
    return Player.objects.filter(left="").annotate(**dict(zip(_NEWS, news, strict=True)))


def _deadline(game: str) -> Subquery:
    return _over(Clock.objects.filter(game=OuterRef(game), binding=True), "MIN", "due_at")


def _over(rows: QuerySet[Model], function: str, field: str | Combinable) -> Subquery:
    return Subquery(rows.values(value=Func(field, function=function)))


def _digest(parts: tuple[object, ...] | None) -> str | None:
    return hashlib.sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()[:16] if parts else None
