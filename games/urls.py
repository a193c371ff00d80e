from django.urls import include, path

urlpatterns = [
    path("", include(module))
    for module in (
        "games.web.urls",
        "games.web.lobby.urls",
        "games.web.clubs.urls",
        "games.web.review.urls",
        "games.web.disputes.urls",
        "games.web.app.urls",
        "games.web.webhooks",
        "games.web.health",
    )
]
