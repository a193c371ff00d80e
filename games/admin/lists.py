"""The lists. Each names its columns, filters and search itself, so that no secret column is ever asked about."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import BooleanField, ExpressionWrapper, Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.timesince import timesince

from games.admin import attention, case, deciding, ruling
from games.admin.accounts import ModeratorAdmin
from games.admin.blind import BlindAdmin, number, screen, user_of
from games.models import Address, Game, Mail, Person, Player
from games.models.moderation import Audit, Dispute, Statement
from games.services.moderation.moderators import Moderator, at_table
from games.services.moderation.words import without_keys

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


class Searched(BlindAdmin):
    search_fields = ("pk",)  # only to make the box appear

    def get_search_results(self, request: HttpRequest, queryset: Rows, search_term: str) -> tuple[Rows, bool]:
        words = " ".join(search_term.split())[:200]
        return queryset.filter(self.matching(request, words)) if words else queryset, False

    def matching(self, request: HttpRequest, words: str) -> Q:
        raise NotImplementedError

    def route(self, pattern: str, view: Callable[..., HttpResponse], name: str) -> URLPattern:
        def with_row(request: HttpRequest, object_id: str, **more: str) -> HttpResponse:
            return view(request, self.found(request, object_id), **more)

        return path(f"<object_id>/{pattern}/", self.admin_site.admin_view(with_row), name=name)


class DisputeAdmin(Searched):
    heading, about = "Disputes", "Those that wait come first, the oldest at the top."
    list_display = ("case", "state", "game_title", "complainant", "age")
    list_filter = (
        choice("status", "status", **{value: where(label, status=value) for value, label in Dispute.Status.choices}),
    )
    list_select_related = ("game", "player")
    search_help_text = "By number, game, player, or words in a statement that you may read."

    def get_ordering(self, request: HttpRequest) -> Any:
        return ExpressionWrapper(Q(settled__isnull=False), BooleanField()).asc(), "opened", "id"

    def get_urls(self) -> list[URLPattern]:
        return [self.route("rule", ruling.rule, "rule"), self.route("ask", ruling.ask, "ask"), *super().get_urls()]

    def matching(self, request: HttpRequest, words: str) -> Q:
        tables: dict[str, Moderator] = {}
        found = set()
        for statement in Statement.objects.filter(text__icontains=words).select_related("dispute__game"):
            game = statement.dispute.game
            if game.id not in tables:
                tables[game.id] = at_table(user_of(request), game)
            if tables[game.id].may_read(statement):
                found.add(statement.dispute_id)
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


class GameAdmin(Searched):
    heading, about = "Games", "The newest first. Open one for its timeline and the remedies."
    list_display = ("title", "state", "people", "created")
    list_filter = (
        choice(
            "status",
            "status",
            lobby=where("Not begun", status=Game.Status.LOBBY),
            running=where("Running", status=Game.Status.RUNNING),
            stalled=("Stalled", attention.stalled),
            ended=where("Ended", status=Game.Status.ENDED),
        ),
    )
    ordering = ("-created",)
    search_help_text = "By title, id, a player's name, or a player's whole email address."

    def get_queryset(self, request: HttpRequest) -> Rows:
        return super().get_queryset(request).prefetch_related("players")

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("remedy/<name>", deciding.remedy, "remedy"),
            self.route("recheck", ruling.recheck, "recheck"),
            self.route("look", ruling.look, "look"),
            *super().get_urls(),
        ]

    def matching(self, request: HttpRequest, words: str) -> Q:
        who = Q(address__email=words.lower()) if "@" in words else Q(name__istartswith=words)
        return Q(title__icontains=words) | Q(id=words.lower()) | Q(id__in=Player.objects.filter(who).values("game"))

    def page(self, request: HttpRequest, row: Game) -> HttpResponse:
        return case.page(request, row, None)

    @admin.display(description="status")
    def state(self, game: Game) -> str:
        return pill(case.standing_of(game), game.status)

    @admin.display(description="players")
    def people(self, game: Game) -> str:
        return ", ".join(player.name for player in game.players.all() if not player.left)


class PersonAdmin(Searched):
    heading, about = "People", "Everyone whom the server has written to. Open one to find their games, or to ban them."
    list_display = ("name", "mail", "state")
    list_filter = (
        choice(
            "standing",
            "standing",
            bouncing=where("Mail bounces", addresses__standing=Address.Standing.BOUNCING),
            complained=where("Marked us as spam", addresses__standing=Address.Standing.COMPLAINED),
            banned=where("Banned", banned=True),
        ),
    )
    ordering = ("-id",)
    search_help_text = "By name or email address."

    def get_queryset(self, request: HttpRequest) -> Rows:
        return super().get_queryset(request).prefetch_related("addresses")

    def get_urls(self) -> list[URLPattern]:
        return [self.route("ban", deciding.ban, "ban"), *super().get_urls()]

    def matching(self, request: HttpRequest, words: str) -> Q:
        addresses = Address.objects.filter(email__contains=words.lower())
        return Q(name__icontains=words) | Q(id__in=addresses.values("person"))

    def page(self, request: HttpRequest, row: Person) -> HttpResponse:
        seats = Player.objects.filter(address__person=row).select_related("game").order_by("-id")[:50]
        return screen(request, "admin/person.html", row.name, person=row, seats=seats)

    @admin.display(description="address")
    def mail(self, person: Person) -> str:
        return ", ".join(address.email for address in person.addresses.all())

    @admin.display(description="standing")
    def state(self, person: Person) -> str:
        poor = [a.get_standing_display() for a in person.addresses.all() if a.standing != Address.Standing.GOOD]
        return pill("Banned" if person.banned else poor[0], "bad") if person.banned or poor else "Good"


class MailAdmin(BlindAdmin):
    heading = "Mail trouble"
    about = "Mail that could not be sent yet, or was given up after four days. What it says is never shown."
    has_pages = False
    list_display = ("created", "address", "table", "fate", "attempts", "cause")
    list_display_links = None
    list_filter = (
        choice("fate", "state", waiting=where("Waiting", state="queued"), failed=where("Given up", state="failed")),
    )
    list_select_related = ("address", "game")
    ordering = ("-id",)

    def get_queryset(self, request: HttpRequest) -> Rows:
        troubled = attention.failed_mail().values("id").union(attention.waiting_mail().values("id"), all=True)
        return super().get_queryset(request).filter(id__in=troubled)

    @admin.display(description="game")
    def table(self, mail: Mail) -> str | None:
        return game_link(mail.game)

    @admin.display(description="state")
    def fate(self, mail: Mail) -> str:
        return pill("Given up", "bad") if mail.state == Mail.State.FAILED else pill("Waiting", "waiting")

    @admin.display(description="last error")
    def cause(self, mail: Mail) -> str:
        return without_keys(mail.error)


class AuditAdmin(Searched):
    heading, about = "Audit log", "All that moderators have done, the newest first. Nobody can edit or delete it here."
    has_pages = False
    list_display = ("at", "who", "table", "detail", "reason")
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

    def matching(self, request: HttpRequest, words: str) -> Q:
        columns = ("moderator", "detail", "reason", "game__title")
        return Q(*((f"{column}__icontains", words) for column in columns), ("game", words.lower()), _connector=Q.OR)

    @admin.display(description="moderator")
    def who(self, entry: Audit) -> str:
        return f"{entry.moderator} (seated)" if entry.seated else entry.moderator

    @admin.display(description="game")
    def table(self, entry: Audit) -> str | None:
        return game_link(entry.game) or entry.game_id


SCREENS: tuple[tuple[type[Model], type["admin.ModelAdmin[Any]"]], ...] = (
    (Dispute, DisputeAdmin),
    (Game, GameAdmin),
    (Person, PersonAdmin),
    (Mail, MailAdmin),
    (Audit, AuditAdmin),
    (User, ModeratorAdmin),
)
