"""Filters and cells for the lists."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games.models import Game

Rows = QuerySet[Any]


def choice(name: str, heading: str, /, **options: tuple[str, Callable[[Rows], Rows]]) -> type[admin.SimpleListFilter]:
    class Choice(admin.SimpleListFilter):
        title, parameter_name = heading, name

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [(value, label) for value, (label, _) in options.items()]

        def queryset(self, request: HttpRequest, queryset: Rows) -> Rows:
            chosen = options.get(self.value() or "")
            return chosen[1](queryset) if chosen else queryset

    return Choice


def where(label: str, **conditions: Any) -> tuple[str, Callable[[Rows], Rows]]:
    return label, lambda rows: rows.filter(**conditions)


def pill(label: str, kind: str) -> str:
    return format_html('<span class="pill {}">{}</span>', kind, label)


def game_link(game: Game | None) -> str | None:
    if not game:
        return None
    return format_html('<a href="{}">{}</a>', reverse("admin:games_game_change", args=[game.id]), game.title)
