"""The admin site: who may enter, what it lists, and its front page."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path, reverse
from django.utils import timezone

SECTIONS = (
    ("Disputes", "games_dispute", "games.view_dispute"),
    ("Games", "games_game", "games.view_game"),
    ("Clubs", "games_club", "games.view_game"),
    ("People", "games_person", "games.view_person"),
    ("Mail trouble", "games_mail", "games.view_mail"),
    ("Audit log", "games_audit", "games.view_audit"),
    ("Moderators", "auth_user", "auth.change_user"),
)


# The screens are imported late: this module loads with the apps, before models can.
class ModerationSite(admin.AdminSite):
    site_header = "Clue by Mail: moderation"
    site_title = "Moderation"
    enable_nav_sidebar = False

    def get_urls(self) -> list[Any]:
        from games.admin import accounts, lists, local_login

        for model, screen in lists.SCREENS:
            if type(self._registry.get(model)) is not screen:
                self._registry[model] = screen(model, self)
        self._registry.pop(accounts.Group, None)  # django.contrib.auth lists it when imported
        return [path("doorway/<key>/", local_login.enter, {"site": self}, name="doorway"), *super().get_urls()]

    def has_permission(self, request: HttpRequest) -> bool:
        from games.services.moderation.moderators import GUEST, OWNER
        from games.web.local import has_post_office

        passwordless = request.user.get_username() in (OWNER, GUEST)
        return super().has_permission(request) and (not passwordless or has_post_office(request))

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def in_local_time(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if "\0" in request.path:
                raise Http404
            with timezone.override(settings.CLUE_TIME_ZONE):
                response = view(request, *args, **kwargs)
                return response.render() if isinstance(response, TemplateResponse) else response

        return super().admin_view(in_local_time, cacheable)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        sections = [("Needs someone", reverse("admin:index"), request.path == reverse("admin:index"))]
        for label, name, permission in SECTIONS:
            url = reverse(f"admin:{name}_changelist")
            if request.user.has_perm(permission):
                sections.append((label, url, request.path.startswith(url)))
        return super().each_context(request) | {"sections": sections, "time_zone": settings.CLUE_TIME_ZONE}

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        from games.admin.dashboard import front_page

        context = self.each_context(request) | {"title": "What needs someone"} | front_page(request)
        return TemplateResponse(request, "admin/front.html", context)

    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        from games.admin.accounts import record_account
        from games.admin.blind import user_of

        response = super().password_change(request, extra_context)
        if response.status_code == HTTPStatus.FOUND:
            record_account(request, "Changed the password of", user_of(request))
        return response

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")

    def autocomplete_view(self, request: HttpRequest) -> HttpResponse:
        raise Http404
