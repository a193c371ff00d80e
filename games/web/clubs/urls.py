from django.urls import URLPattern, URLResolver, path

from games.web.clubs import page

urlpatterns: list[URLPattern | URLResolver] = [path("club/<key>/", page.page, name="club")]
