"""The audit log."""

from functools import cache, partial
from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.timezone import localtime

from games.admin.blind import Searched, user_of
from games.admin.columns import choice, game_link, where
from games.messages.admin import AboutStatement
from games.models.moderation import Audit, Statement
from games.services.moderation.moderators import at_table
from games.wording import words_for


class AuditAdmin(Searched):
    heading, about = "Audit log", "All that moderators have done, the newest first. Nobody can edit or delete it here."
    has_pages = False
    list_display_links = None
    list_filter = (
        choice(
            "action",
            "kind",
            look=where("Looks at secrets", action="look"),
            rule=where("Rulings", action="rule"),
            rewind=where("Rewinds", action="rewind"),
            seated=where("By a seated moderator", seated=True),
            account=where("Changes to moderators", action="account"),
        ),
    )
    list_select_related = ("game",)
    ordering = ("-id",)
    search_help_text = "By moderator, game, or words in the entry."

    def get_list_display(self, request: HttpRequest) -> Any:
        words_at, standing_at = cache(words_for), cache(partial(at_table, user_of(request)))

        def what(entry: Audit) -> str:
            said = words_at(entry.game)(entry.says)
            if not (entry.game and entry.dispute_id):
                return said
            return format_html(
                '<a href="{}">{}</a>', reverse("admin:games_dispute_change", args=[entry.dispute_id]), said
            )

        def reason(entry: Audit) -> str:
            says = entry.says
            statement = (
                Statement.objects.filter(id=says.statement or 0).first() if isinstance(says, AboutStatement) else None
            )
            if not (statement and entry.game and request.user.has_perm("games.view_dispute")):
                return entry.reason
            return (
                statement.text
                if standing_at(entry.game).may_read(statement)
                else "Kept from you, as you sit at this table."
            )

        return "time", "who", "table", what, reason

    def matching(self, request: HttpRequest, words: str) -> Q:
        words_at, entries = cache(words_for), Audit.objects.select_related("game").iterator()
        worded = [entry.id for entry in entries if words.lower() in words_at(entry.game)(entry.says).lower()]
        columns = (Q(**{f"{column}__icontains": words}) for column in ("moderator", "reason", "game__title"))
        return Q(*columns, ("game", words.lower()), ("id__in", worded), _connector=Q.OR)

    def time(self, entry: Audit) -> str:
        return date_format(localtime(entry.at), "j M Y, H:i")

    @admin.display(description="moderator")
    def who(self, entry: Audit) -> str:
        return f"{entry.moderator} (seated)" if entry.seated else entry.moderator

    @admin.display(description="game")
    def table(self, entry: Audit) -> str | None:
        return game_link(entry.game) or entry.game_id
