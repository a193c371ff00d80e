"""The seat's page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.display.prompts import headline
from games.web.visit import Visit, find_player


def page(request: HttpRequest, key: str) -> HttpResponse:
    player = find_player(key)
    if not player:
        raise Http404
    visit = Visit(player.game, player)
    return render(request, "games/seat.html", {"headline": headline(visit.view, visit.briefing, visit.names)})
