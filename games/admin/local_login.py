"""The one-time way into the admin that `serve` prints."""

from django.contrib.admin import AdminSite
from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.services.moderation import local_login
from games.web.local import has_post_office


def one_time_path() -> str:
    """It works once, for half an hour, from this machine, and only while the post office is on."""
    return f"/admin/doorway/{local_login.new_login()}/"


@never_cache
def enter(request: HttpRequest, key: str, site: AdminSite) -> HttpResponse:
    """It takes a button, because terminals and chat programs fetch links by themselves."""
    if not has_post_office(request):
        raise Http404
    if request.method == "POST" and (user := local_login.use(key)):
        login(request, user, local_login.BACKEND)
        return redirect("admin:index")
    is_open = local_login.is_open(key)
    if not is_open and site.has_permission(request):
        return redirect("admin:index")
    context = site.each_context(request) | {"title": "Moderation", "is_open": is_open}
    return render(request, "admin/local_login.html", context, status=200 if is_open else 410)
