from django.urls import URLPattern, URLResolver, path

from games.web.app import home, installing, push

urlpatterns: list[URLPattern | URLResolver] = [
    path("service-worker.js", installing.worker, name="service-worker"),  # at the root, to serve every page
    path("app/", home.start, name="app"),
    path("app/games/", home.games, name="app-games"),
    path("app/manifest.webmanifest", installing.manifest, name="manifest"),
    path("app/offline/", installing.offline, name="offline"),
    path("app/push/", push.switch, name="push"),
]
