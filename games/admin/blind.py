"""What every list of the game's tables has in common: it is read-only, and it answers only the questions it offers."""

from collections.abc import Callable
from typing import Any, cast

from django.contrib import admin
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from games.admin.columns import Rows


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def require(request: HttpRequest, codename: str) -> None:
    if not request.user.has_perm(f"games.{codename}"):
        raise PermissionDenied


def screen(request: HttpRequest, template: str, title: str, **context: Any) -> TemplateResponse:
    return TemplateResponse(request, template, admin.site.each_context(request) | {"title": title} | context)


class BlindAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    heading = ""
    about = ""  # a sentence above the list
    has_pages = True

    actions = None
    change_list_template = "admin/list.html"
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = ()

    def get_urls(self) -> list[URLPattern]:
        kept = ("_changelist", "_change") if self.has_pages else ("_changelist",)
        urls = [url for url in super().get_urls() if url.name and url.name.endswith(kept)]
        return [*urls, path("<object_id>/", self.admin_site.admin_view(self.to_page))] if self.has_pages else urls

    def to_page(self, request: HttpRequest, object_id: str) -> HttpResponse:
        self.found(request, object_id)
        return HttpResponseRedirect("change/")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        # Django would filter by any column, and `?watch_key__startswith=a` reads a key a letter at a time.
        offered = {"q", "p", "e", *(cast(Any, each).parameter_name for each in self.list_filter)}
        if not offered.issuperset(request.GET) or any("\0" in value for value in request.GET.values()):
            raise Http404
        return super().changelist_view(request, {"title": self.heading, "about": self.about})

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request) or request.method not in ("GET", "HEAD"):
            raise PermissionDenied
        return self.page(request, self.found(request, object_id))

    def found(self, request: HttpRequest, object_id: str) -> Any:
        if not (row := self.get_object(request, object_id)):
            raise Http404
        return row

    def page(self, request: HttpRequest, row: Any) -> HttpResponse:
        raise NotImplementedError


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
