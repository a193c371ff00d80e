"""The seats that an installed app has been given, for a player who never signs in. Only the app itself knows them."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from games.web.keys import clean_key

COOKIE, MOST_SEATS = "seats", 40
KEPT_FOR = timedelta(days=400)  # the longest that browsers allow


def known(request: HttpRequest, also: str = "") -> list[str]:
    """Their link keys, the newest first."""
    keys = map(clean_key, (also, *request.COOKIES.get(COOKIE, "").split(".")))
    return list(dict.fromkeys(filter(None, keys)))[:MOST_SEATS]


def keep(response: HttpResponse, keys: list[str]) -> HttpResponse:
    value, age = ".".join(keys), KEPT_FOR if keys else 0
    response.set_cookie(COOKIE, value, age, path=reverse("app"), secure=True, httponly=True, samesite="Lax")
    return response
