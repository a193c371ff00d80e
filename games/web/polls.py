"""Most requests are polls. They need no session, visitor or form protection, so they are answered ahead of all that."""

import re

from django.http import HttpRequest, HttpResponse

from games.web.privacy import View
from games.web.table.views import pulse

POLL = re.compile(r"/(?P<page>play|watch)/(?P<key>[^/]+)/pulse/")


def answer_polls(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        poll = POLL.fullmatch(request.path_info)
        return pulse(request, poll["key"], watching=poll["page"] == "watch") if poll else get_response(request)

    return middleware
