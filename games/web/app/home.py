"""Where the icon on the home screen leads."""

import re

from django.contrib import messages
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.mailmarks import KEY_LENGTH
from games.models import Game, Hold, Player
from games.web.app import seats
from games.web.app.installing import needs_https
from games.web.keys import clean_key
from games.web.lobby import visitor

# Only the route and the key are taken from what is pasted, so it cannot lead to another site.
MAILED_LINK = re.compile(rf"/(play|sign-in|lobby|take-seat|join|club)/([a-z0-9]{{{KEY_LENGTH}}})", re.I | re.ASCII)


def _players(which: Q) -> QuerySet[Player]:
    """Each says whether it `waits`."""
    paused = Exists(Hold.open_pauses().filter(game=OuterRef("game")))
    waits = Q(seat__asked=True, game__status=Game.Status.RUNNING) & ~Q(paused)
    seated = Player.objects.filter(which, left="").exclude(game__started=None).select_related("game")
    return seated.annotate(waits=waits).order_by("-waits", "-game__status", "-game__started")


@needs_https
@require_safe
def start(request: HttpRequest) -> HttpResponse:
    """Straight to a game if it is the only one that waits, or the only one at all; otherwise to the list."""
    keys, me = seats.known(request, request.GET.get("seat", "")), visitor.signed_in(request)
    theirs = Q(link_key__in=keys) | Q(address=me, game__status=Game.Status.RUNNING) if me else Q(link_key__in=keys)
    players = list(_players(theirs))
    running = [player for player in players if not player.game.ended]
    likely = [player for player in players if vars(player)["waits"]] or ([] if me else running)
    if me:
        request.session.modified = True  # so that an app in use stays signed in
    the_list = "my-games" if me else "app-games"
    response = redirect("seat", likely[0].link_key) if len(likely) == 1 else redirect(the_list)
    return seats.keep(response, [key for key in keys if key in {player.link_key for player in players}])


@needs_https
def games(request: HttpRequest) -> HttpResponse:
    """On an iPhone a link in a mail opens the browser and never the app, so here one can be pasted."""
    if "forget" in request.POST:
        return seats.keep(redirect("app-games"), [])
    if request.method == "POST":
        found = MAILED_LINK.search(request.POST.get("link", "").replace("%2F", "/").replace("%2f", "/"))
        if found and (key := clean_key(found[2])):
            route = found[1].lower()
            response = redirect(f"{reverse('front')}{route}/{key}/")
            return seats.keep(response, seats.known(request, key)) if route == "play" else response
        messages.error(
            request, _("That is not a link to a game, nor one for signing in. Copy all of it from the mail.")
        )
    return render(request, "games/app/games.html", {"players": _players(Q(link_key__in=seats.known(request)))})
