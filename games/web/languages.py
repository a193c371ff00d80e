"""A page is in its reader's chosen language, else in the browser's."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import trans_real

from games.models import Person
from games.web.privacy import View
from games.wording import speak, speaking
from games.words import languages
from games.words.folders import ENGLISH

ADDRESS = "address"  # the session's key for whoever has signed in
ENGLISH_PATHS = ("/admin/", "/api/")  # the API then follows the seat alone


def follow_the_reader(get_response: View) -> View:
    """A page that belongs to a link then calls `speak` for whoever the link is for."""

    def middleware(request: HttpRequest) -> HttpResponse:
        english = request.path_info.startswith(ENGLISH_PATHS)
        with speaking(ENGLISH if english else of_browser(request)):
            if not english and ADDRESS in request.session:
                chosen = Person.objects.filter(addresses=request.session[ADDRESS]).values_list("language", flat=True)
                speak(chosen.first())
            return get_response(request)

    return middleware


def of_browser(request: HttpRequest) -> str:
    wishes = trans_real.parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    codes = (code for tag, weight in wishes if weight for code in (tag, tag.partition("-")[0]))
    return next((code for code in codes if code in languages()), ENGLISH)
