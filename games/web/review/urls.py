from django.urls import URLPattern, URLResolver, path

from games.web.review import views

urlpatterns: list[URLPattern | URLResolver] = [
    path(f"{door}/<key>/review/{rest}", view, {"watching": door == "watch"})
    for door in ("play", "watch")
    for rest, view in (("", views.page), ("step/", views.step), ("record.json", views.record))
]
