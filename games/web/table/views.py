from collections.abc import Mapping
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_safe

from games import store
from games.display.narration import story
from games.display.scenes import opening
from games.models import Game, Player
from games.models.keys import new_key
from games.rules.cards import KINDS
from games.services.refused import Refused
from games.web.keys import clean_key, find_player, number
from games.web.paths import Paths
from games.web.seat_context import SeatContext
from games.web.table import stamps
from games.web.table.forms import form_for
from games.web.table.outcome import FormOutcome, outcome_of, send
from games.web.table.scene import scene, told
from games.web.table.seat import seat_page


def _seated(key: str) -> tuple[SeatContext, Player]:
    player = find_player(key)
    if not player:
        raise Http404
    return SeatContext(player.game, player), player


def _watching(key: str) -> SeatContext:
    game = Game.objects.select_related("secret").filter(watch_key=clean_key(key)).first()
    if not game:
        raise Http404
    return SeatContext(game)


@gzip_page
@require_http_methods(["GET", "HEAD", "POST"])
def seat(request: HttpRequest, key: str) -> HttpResponse:
    """A form is answered by the page itself, so that nothing of a seat is ever kept in a cookie."""
    here, player = _seated(key)
    if request.method != "POST":
        linked = {name: request.GET.get(name, "") for name in (*KINDS, "show", "to") if name in request.GET}
        return _page(request, here, linked, FormOutcome())
    form, filled = form_for(request.POST, store.edition_of(here.game)), request.POST.dict()
    if not form.is_valid():
        return _page(request, here, filled, FormOutcome("error", (form.problem,)))
    try:
        answer = send(player, form)
    except Refused:
        raise Http404 from None
    here = SeatContext.after(answer.sender)
    outcome = outcome_of(form, answer, here.words)
    if not here.player or here.player.left or here.player.link_key != player.link_key:
        return render(request, "games/table/left.html", {"outcome": outcome})
    return _page(request, here, filled if form.button == "roll" or not outcome.accepted else {}, outcome)


def _page(request: HttpRequest, here: SeatContext, filled: Mapping[str, Any], outcome: FormOutcome) -> HttpResponse:
    assert here.player
    return render(request, "games/table/seat.html", seat_page(here, here.player, filled, outcome))


@require_safe
def accuse(request: HttpRequest, key: str) -> HttpResponse:
    """Says what a wrong guess costs. Only its button accuses."""
    here = _seated(key)[0]
    view, cards = here.view, tuple(request.GET.get(kind, "") for kind in KINDS)
    if view.table.over or view.me in view.table.out:  # as by the Back button, after accusing
        return redirect(Paths(key)["table"])
    context = {
        "paths": Paths(key),
        "view": view,
        "edition": view.edition,
        "cards": dict(zip(KINDS, cards, strict=True)) if view.edition.is_triple(cards) else None,
        "innocent": ", ".join(view.edition.name(card) for card in cards if card in view.cleared),
        "as_of": number(request.GET.get("as_of")) or view.events[-1].n,
        "ticket": new_key(),
    }
    return render(request, "games/table/accuse.html", context)


@gzip_page
@require_safe
def watch(request: HttpRequest, key: str) -> HttpResponse:
    stamp = stamps.of_table(key)  # first, so that a change made while the rest is read is fetched again
    here = _watching(key)
    context = {"paths": Paths(key, watching=True), "stamp": stamp, "game": here.game}
    return render(request, "games/table/watch.html", context | (scene(here) if here.game.started else {}))


@require_safe
def pulse(request: HttpRequest, key: str, watching: bool = False) -> HttpResponse:
    """An open page asks for this every few seconds, and fetches itself again when it has changed."""
    if not (stamp := stamps.of_table(key) if watching else stamps.of_seat(key)):
        raise Http404
    return HttpResponse(stamp, content_type="text/plain")


@require_safe
def whole_story(request: HttpRequest, key: str, watching: bool = False) -> HttpResponse:
    here = _watching(key) if watching else _seated(key)[0]
    if not here.game.started:
        raise Http404
    context = {
        "paths": Paths(key, watching),
        "game": here.game,
        "edition": here.view.edition,
        "player": here.player,
        "view": here.view,
        "opening": opening(here.view),
        "story": told(here, story(here.view, here.names)),
        "words": here.words,
        "talk": store.messages_for(here.game, here.player),
    }
    return render(request, "games/table/story.html", context)
