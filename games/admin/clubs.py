"""The clubs: who is in each, its games, and the two remedies. The standings are the members' alone."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.views.decorators.http import require_POST

from games.admin.blind import Searched, require, screen, user_of
from games.admin.columns import Rows
from games.models import Club, Member
from games.services.moderation import clubs, own_words
from games.services.refused import Refused
from games.wording import words_for


class ClubAdmin(Searched):
    heading, about = "Clubs", "The newest first. Open one for its members and games, or to rename or close it."
    list_display = ("name", "hosted_by", "size")
    list_select_related = ("host",)
    ordering = ("-created",)
    search_help_text = "By name, id, or a member's whole email address."

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("games.view_game")

    def get_queryset(self, request: HttpRequest) -> Rows:
        rows: Rows = super().get_queryset(request).annotate(size=Count("members", filter=Q(members__state="joined")))
        return rows.exclude(host=None)

    def get_urls(self) -> list[URLPattern]:
        return [self.route("remedy", require_POST(remedy), "club-remedy"), *super().get_urls()]

    def matching(self, request: HttpRequest, words: str) -> Q:
        theirs = Member.objects.filter(address__email=words.lower()).values("club")
        return Q(name__icontains=words) | Q(id=words.lower()) | Q(id__in=theirs)

    def page(self, request: HttpRequest, row: Club) -> HttpResponse:
        members, games = row.members.select_related("address").order_by("id"), row.games.order_by("-created")[:50]
        return screen(
            request, "admin/club.html", row.name, club=row, members=members, games=games, longest=own_words.LONGEST
        )

    @admin.display(description="host")
    def hosted_by(self, club: Club) -> str:
        return str(club.host)

    @admin.display(description="members")
    def size(self, club: Any) -> int:
        return int(club.size)


def remedy(request: HttpRequest, club: Club) -> HttpResponse:
    require(request, "apply_remedy")
    reason = request.POST.get("reason", "")
    try:
        if "close" in request.POST:
            clubs.close(user_of(request), club, reason)
            messages.success(request, "The club is closed, and its members are told.")
            return redirect("admin:games_club_changelist")
        clubs.rename(user_of(request), club, request.POST.get("name", ""), reason)
        messages.success(request, "The club is renamed, and its host is told.")
    except Refused as refused:
        messages.error(request, words_for(None)(refused.reason))
    return redirect("admin:games_club_change", club.id)
