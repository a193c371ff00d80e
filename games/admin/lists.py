"""The lists. Each names its columns, filters and search itself, so that no secret column is ever asked about."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import Model, Prefetch, Q
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils.formats import date_format
from django.utils.timezone import localtime

from games.admin import case, case_actions, dashboard, remedy_views
from games.admin.accounts import ModeratorAdmin
from games.admin.audit_log import AuditAdmin
from games.admin.blind import BlindAdmin, Searched, screen
from games.admin.clubs import ClubAdmin
from games.admin.columns import Rows, choice, game_link, pill, where
from games.admin.queue import DisputeAdmin
from games.admin.timeline import when
from games.models import Address, Club, Game, Mail, Person, Player
from games.models.moderation import Audit, Dispute
from games.services.moderation.own_words import without_keys


class GameAdmin(Searched):
    heading, about = "Games", "The newest first. Open one for its timeline and the remedies."
    list_display = ("title", "state", "people", "set_up")
    list_filter = (
        choice(
            "status",
            "status",
            lobby=where("Not begun", status=Game.Status.LOBBY),
            running=where("Running", status=Game.Status.RUNNING),
            stalled=("Stalled", dashboard.stalled),
            ended=where("Ended", status=Game.Status.ENDED),
        ),
    )
    ordering = ("-created",)
    search_help_text = "By title, id, a player's name, or a player's whole email address."

    def get_queryset(self, request: HttpRequest) -> Rows:
        return super().get_queryset(request).prefetch_related(Prefetch("players", Player.objects.order_by("id")))

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("remedy/<name>", remedy_views.remedy, "remedy"),
            self.route("recheck", case_actions.recheck, "recheck"),
            self.route("look", case_actions.look, "look"),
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

    def set_up(self, game: Game) -> str:
        return date_format(localtime(game.created), "j M Y")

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
        return [self.route("ban", remedy_views.ban, "ban"), *super().get_urls()]

    def matching(self, request: HttpRequest, words: str) -> Q:
        addresses = Address.objects.filter(email__contains=words.lower())
        return Q(name__icontains=words) | Q(id__in=addresses.values("person"))

    def page(self, request: HttpRequest, row: Person) -> HttpResponse:
        seats = Player.objects.filter(address__person=row).select_related("game").order_by("-id")[:50]
        clubs = Club.objects.filter(members__address__person=row, members__state="joined")
        return screen(request, "admin/person.html", row.name, person=row, seats=seats, clubs=clubs)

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
    list_display = ("queued", "address", "table", "fate", "attempts", "cause")
    list_display_links = None
    list_filter = (
        choice("fate", "state", waiting=where("Waiting", state="queued"), failed=where("Given up", state="failed")),
    )
    list_select_related = ("address", "game")
    ordering = ("-id",)

    def get_queryset(self, request: HttpRequest) -> Rows:
        troubled = dashboard.failed_mail().values("id").union(dashboard.waiting_mail().values("id"), all=True)
        return super().get_queryset(request).filter(id__in=troubled)

    @admin.display(description="game")
    def table(self, mail: Mail) -> str | None:
        return game_link(mail.game)

    @admin.display(description="state")
    def fate(self, mail: Mail) -> str:
        return pill("Given up", "bad") if mail.state == Mail.State.FAILED else pill("Waiting", "waiting")

    def queued(self, mail: Mail) -> str:
        return when(mail.created)

    @admin.display(description="last error")
    def cause(self, mail: Mail) -> str:
        return without_keys(mail.error)


SCREENS: tuple[tuple[type[Model], type["admin.ModelAdmin[Any]"]], ...] = (
    (Dispute, DisputeAdmin),
    (Game, GameAdmin),
    (Club, ClubAdmin),
    (Person, PersonAdmin),
    (Mail, MailAdmin),
    (Audit, AuditAdmin),
    (User, ModeratorAdmin),
)
