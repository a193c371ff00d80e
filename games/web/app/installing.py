"""What a browser needs to install the site. Browsers allow none of it without HTTPS."""

from functools import wraps

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.web.keys import clean_key
from games.web.privacy import View

NIGHT = "#2b1f2e"


def needs_https(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        if not settings.CLUE_HTTPS:
            raise Http404
        return view(request)

    return checked


def app(request: HttpRequest) -> dict[str, dict[str, str] | None]:
    """For every template: whether the site can be installed, and the key of the seat whose page this is."""
    match = request.resolver_match
    key = match.kwargs["key"] if match and match.route.startswith("play/<key>/") else ""
    return {"app": {"seat": clean_key(key)} if settings.CLUE_HTTPS else None}


@needs_https
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """iOS gives an installed site cookies of its own, so the seat that it was installed from goes in its address."""
    seat = clean_key(request.GET.get("seat", ""))
    icons = [
        {"src": static(f"games/app/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in (192, 512)
        for use in ("any", "maskable")
    ]
    described = {
        "id": reverse("app"),
        "name": _("Clue by Mail"),
        "lang": get_language(),
        "start_url": reverse("app", query={"seat": seat} if seat else None),
        "scope": "/",
        "display": "standalone",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@needs_https
@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    return render(request, "games/app/worker.js", content_type="text/javascript")


@needs_https
@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """The one page that a browser keeps. It is the same for everyone."""
    return render(request, "games/app/offline.html")
