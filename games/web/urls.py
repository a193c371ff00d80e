from django.urls import URLPattern, URLResolver, path

from games.web import pages
from games.web.api import api
from games.web.post_office import views as post_office
from games.web.table import views as table

WATCHING = {"watching": True}

urlpatterns: list[URLPattern | URLResolver] = [
    path("", pages.front, name="front"),
    path("how-to-play/", pages.how_to_play, name="how-to-play"),
    path("unsubscribe/<key>/", pages.unsubscribe, name="unsubscribe"),
    path("api/v1/", api.urls),
    path("play/<key>/", table.seat, name="seat"),
    path("play/<key>/accuse/", table.accuse, name="accuse"),
    path("play/<key>/pulse/", table.pulse, name="pulse"),
    path("play/<key>/story/", table.whole_story, name="story"),
    path("watch/<key>/", table.watch, name="watch"),
    path("watch/<key>/pulse/", table.pulse, WATCHING, name="watch-pulse"),
    path("watch/<key>/story/", table.whole_story, WATCHING, name="watch-story"),
    path("post-office/", post_office.inboxes, name="post-office"),
    path("post-office/pulse/", post_office.pulse, name="post-office-pulse"),
    path("post-office/start/", post_office.quick_start, name="post-office-start"),
    path("post-office/wait/", post_office.wait, name="post-office-wait"),
    path("post-office/write/", post_office.write, name="post-office-write"),
    path("post-office/<int:mail_id>/", post_office.read, name="post-office-mail"),
    path("post-office/<int:mail_id>/html/", post_office.as_html, name="post-office-html"),
    path("post-office/<int:mail_id>/skip/", post_office.skip, name="post-office-skip"),
]
