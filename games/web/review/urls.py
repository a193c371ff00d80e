from django.urls import URLPattern, URLResolver, path

from games.web.review import views

urlpatterns: list[URLPattern | URLResolver] = [
    path(f"{door}/<key>/review/{rest}", view, {"watching": door == "watch"}, name=f"{prefix}review{suffix}")
    for door, prefix in (("play", ""), ("watch", "watch-"))
    for rest, view, suffix in (
        ("", views.page, ""),
        ("step/", views.step, "-step"),
        ("record.json", views.record, "-record"),
    )
]
