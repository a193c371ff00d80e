"""The pages that belong to no seat: the front page, how to play, and unsubscribing."""

from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import quote

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from games.display.teaching import seven_steps
from games.models import Mail
from games.orders.help import help_for, tips
from games.rules.cards import Edition
from games.rules.editions import edition_files, load_edition
from games.rules.options import OPTIONS, PRESETS, Options
from games.rules.refusal import SetupError
from games.services.privacy.unsubscribe import unsubscribe as stop_mail
from games.web.keys import clean_key
from games.wording import speak
from games.words import to_type


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    address = not settings.CLUE_POST_OFFICE and settings.CLUE_ADDRESS
    new_game = quote(to_type("new game"))
    mailto = f"mailto:{address}?subject={new_game}&body={new_game}"
    return render(request, "games/front.html", {"address": address, "mailto": mailto})


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    editions = dict(_editions())
    classic = editions["classic"]
    context = {
        "edition": classic,
        "steps": seven_steps(classic, Options()),
        "help": help_for(classic, Options(skeleton_key=True), host=True),
        "tips": tips(),
        "presets": PRESETS.values(),
        "options": [(option, option.values.items()) for option in OPTIONS.values()],
        "editions": editions,
    }
    return render(request, "games/how_to_play.html", context)


def _editions() -> Iterator[tuple[str, Edition]]:
    for name in edition_files(settings.CLUE_EDITIONS_DIR):
        with suppress(SetupError):  # an operator's broken file is refused when a game asks for it
            yield name, load_edition(name, settings.CLUE_EDITIONS_DIR)


@csrf_exempt  # a mail provider's one-click POST has no token; the key in the link is the proof
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    mail = Mail.objects.select_related("game", "player").filter(reply_key=clean_key(key), revoked=False).first()
    if not mail:
        raise Http404
    speak(mail.player.chosen_language if mail.player else mail.address.person.language if mail.address else None)
    done = request.method == "POST"
    if done:
        stop_mail(mail)
    seated = mail.player and mail.player.address_id == mail.address_id and not mail.player.left
    return render(
        request,
        "games/unsubscribe.html",
        {"game": mail.game, "seated": seated, "done": done, "all": mail.purpose.is_about_all_games},
    )
