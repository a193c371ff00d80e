from django.urls import URLPattern, URLResolver, path

from games.web import seat
from games.web.api import api

urlpatterns: list[URLPattern | URLResolver] = [
    path("api/v1/", api.urls),
    path("play/<key>/", seat.page, name="seat"),
]
