"""A stamp changes whenever a page would, and with nothing that its reader may not know. A poll is one query."""

import hashlib
from collections.abc import Callable
from functools import cache
from typing import Any, cast

import msgspec
from django.db import connection
from django.db.models import F, Func, Model, OuterRef, Q, QuerySet, Subquery
from django.db.models.expressions import Combinable
from django.db.models.functions import Length

from games.models import ChatMessage, Clock, Game, Player, Question
from games.web.keys import clean_key

# What the whole table sees raises the game's version, save for a deadline, which is set when its mail has gone.
OWN = ("game__version", "absence", "away_from", "away_until", "seat__plan", "seat__marks", "seat__auto", "seat__manual")
ANY_KEY = "?"


def of_seat(link_key: str) -> str | None:
    return _digest(_fetch(_seat, link_key))


def of_loaded_seat(player: Player) -> str:
    """Take it before reading the talk, questions and clocks, so that a change meanwhile is fetched again."""
    _, *rest = _fetch(_seat, player.link_key) or (None,)
    return _digest((player.game.version, *rest)) or ""


def of_table(watch_key: str) -> str | None:
    return _digest(_fetch(_table, watch_key))


def _fetch(query: Callable[[str], QuerySet[Any]], key: str) -> tuple[object, ...] | None:
    sql, parameters = _compiled(query)
    connection.health_check_done = True  # the check would be a second query, and a poll that fails is sent again
    with connection.cursor() as cursor:
        cursor.execute(sql, [clean_key(key) if each == ANY_KEY else each for each in parameters])
        return cast(tuple[object, ...] | None, cursor.fetchone())


@cache
def _compiled(query: Callable[[str], QuerySet[Any]]) -> tuple[str, tuple[Any, ...]]:
    """Once, since the ORM takes many times longer to write these than the database takes to answer them."""
    return query(ANY_KEY).query.sql_with_params()


def _table(key: str) -> QuerySet[Any]:
    return Game.objects.filter(watch_key=key).values_list("version", "status", _deadline("id"))


def _seat(key: str) -> QuerySet[Any]:
    channel = ChatMessage.Channel
    asked = Question.objects.filter(Q(player=OuterRef("id")) | Q(seat=OuterRef("seat")), open=True)
    talk = ChatMessage.objects.filter(
        Q(channel=channel.NOTE, player=OuterRef("id")) | Q(channel=channel.WHISPER, player__seat=OuterRef("seat")),
        game=OuterRef("game"),
        hidden=False,
    )
    # The sum changes when one comes or goes, and when a note is rewritten.
    news = _deadline("game"), _over(asked, "SUM", "id"), _over(talk, "SUM", F("id") + Length("text"))
    return Player.objects.filter(link_key=key, left="").values_list(*OWN, *news)


def _deadline(game: str) -> Subquery:
    return _over(Clock.objects.filter(game=OuterRef(game), binding=True), "MIN", "due_at")


def _over(rows: QuerySet[Model], function: str, field: str | Combinable) -> Subquery:
    return Subquery(rows.values(value=Func(field, function=function)))


def _digest(parts: tuple[object, ...] | None) -> str | None:
    return hashlib.sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()[:16] if parts else None
