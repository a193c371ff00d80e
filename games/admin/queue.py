"""The queue of disputes."""

from functools import cache, partial
from textwrap import shorten
from typing import Any

from django.contrib import admin
from django.db.models import BooleanField, ExpressionWrapper, Q
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils.timesince import timesince

from games.admin import case, case_actions
from games.admin.blind import Searched, user_of
from games.admin.columns import Rows, choice, pill, where
from games.models.moderation import Dispute, Statement
from games.services.moderation.moderators import at_table
from games.web.keys import number


class DisputeAdmin(Searched):
    heading, about = "Disputes", "Those that wait come first, the oldest at the top."
    list_filter = (
        choice("status", "status", **{value: where(label, status=value) for value, label in Dispute.Status.choices}),
    )
    list_select_related = ("game", "player")
    search_help_text = "By number, game, player, or words in a statement that you may read."

    def get_queryset(self, request: HttpRequest) -> Rows:
        return super().get_queryset(request).prefetch_related("statements")

    def get_list_display(self, request: HttpRequest) -> Any:
        standing_at = cache(partial(at_table, user_of(request)))

        def complaint(dispute: Dispute) -> str:
            first = min(dispute.statements.all(), key=lambda statement: statement.id, default=None)
            if first and not standing_at(dispute.game).may_read(first):
                return "Kept from you, as you sit at this table."
            return shorten(first.text, 100, placeholder="…") if first else ""

        return "case", "state", "game_title", "complainant", complaint, "age"

    def get_ordering(self, request: HttpRequest) -> Any:
        return ExpressionWrapper(Q(settled__isnull=False), BooleanField()).asc(), "opened", "id"

    def get_urls(self) -> list[URLPattern]:
        actions = (case_actions.rule, case_actions.ask, case_actions.reopen)
        return [*(self.route(view.__name__, view, view.__name__) for view in actions), *super().get_urls()]

    def matching(self, request: HttpRequest, words: str) -> Q:
        standing_at = cache(partial(at_table, user_of(request)))
        statements = Statement.objects.filter(text__icontains=words).select_related("dispute__game")
        found = {each.dispute_id for each in statements if standing_at(each.dispute.game).may_read(each)}
        named = Q(game__title__icontains=words) | Q(game=words.lower()) | Q(player__name__icontains=words)
        return named | Q(id__in=[*found, number(words.lower().removeprefix("dispute ").lstrip("#"))])

    def page(self, request: HttpRequest, row: Dispute) -> HttpResponse:
        return case.page(request, row.game, row)

    @admin.display(description="dispute")
    def case(self, dispute: Dispute) -> str:
        return str(dispute)

    @admin.display(description="status")
    def state(self, dispute: Dispute) -> str:
        return pill(dispute.get_status_display(), dispute.status)

    @admin.display(description="game")
    def game_title(self, dispute: Dispute) -> str:
        return dispute.game.title

    @admin.display(description="from")
    def complainant(self, dispute: Dispute) -> str:
        return dispute.player.name

    @admin.display(description="opened")
    def age(self, dispute: Dispute) -> str:
        return f"{timesince(dispute.opened, depth=1)} ago"
