"""Anymail's own views, for the one provider that is set. They check ANYMAIL_WEBHOOK_SECRET before they read a post."""

from django.conf import global_settings, settings
from django.core.exceptions import MiddlewareNotUsed, RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import path, resolve
from django.utils.functional import SimpleLazyObject
from django.views.decorators.csrf import csrf_exempt

import games.inbound.providers  # noqa: F401 - it listens for what these views announce
from games.web.privacy import View

PREFIX = "anymail"


@csrf_exempt
def webhook(request: HttpRequest, route: str) -> HttpResponse:
    route = route.strip("/")  # with or without its last slash: providers follow no redirect
    if not settings.CLUE_ESP or route.partition("/")[0] != settings.CLUE_ESP:
        raise Http404
    if route == "mailgun/inbound_mime":
        _keep_bytes(request)
    response: HttpResponse = resolve(f"/{route}/", "anymail.urls").func(request)
    return response


def _keep_bytes(request: HttpRequest) -> None:
    """A raw mail in a form field may be in any charset. Read as Latin-1, each of its bytes can be had back."""
    request.encoding = "latin-1"
    if request.content_type == "application/x-www-form-urlencoded":  # which Django reads only as UTF-8
        request.POST = SimpleLazyObject(lambda: QueryDict(request.body, encoding="latin-1"))  # type: ignore[assignment]


def limit_other_posts(get_response: View) -> View:
    """With a provider, Django's limit on a request's size is lifted. That is for the webhooks alone."""
    if not settings.CLUE_ESP:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        size = request.META.get("CONTENT_LENGTH") or "0"
        big = not size.isdecimal() or float(size) > global_settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if big and not request.path_info.startswith(f"/{PREFIX}/"):
            raise RequestDataTooBig("The request is too big.")
        return get_response(request)

    return middleware


urlpatterns = [path(f"{PREFIX}/<path:route>", webhook)]
