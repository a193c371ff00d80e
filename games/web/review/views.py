"""The case review, under a seat's link or the spectators'. Every view starts from a `ClosedCase`."""

import json
import re
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games import store
from games.models import Game
from games.services.gameplay import review
from games.web.keys import clean_key, find_player
from games.web.review import contents
from games.web.review.fingerprints import LONGEST, compare


class Visitor(NamedTuple):
    case: review.ClosedCase
    seat: str | None
    path: str  # of their page at the table


def _once_over(view: Callable[[HttpRequest, Visitor], HttpResponse]) -> Callable[..., HttpResponse]:
    @require_safe
    @wraps(view)
    def guarded(request: HttpRequest, key: str, watching: bool) -> HttpResponse:
        player = None if watching else find_player(key)
        game = Game.objects.filter(watch_key=clean_key(key)).first() if watching else player and player.game
        if not game:
            raise Http404
        path = reverse("watch" if watching else "seat", args=[clean_key(key)])
        if not (case := review.closed_case(game)):
            return render(request, "games/review/sealed.html", {"game": game, "path": path}, status=404)
        return view(request, Visitor(case, player.seat.suspect if player else None, path))

    return guarded


@_once_over
def page(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    case, seat, _ = visitor
    under_way = review.is_under_way(case.row)  # asked first, or an analysis that ends just now would count as failed
    view, names, hindsight = case.view, store.roster(case.row).names, store.hindsight(case.row)
    context = _common(visitor) | contents.solution(view, names, seat)
    context |= contents.replay(view, names, hindsight, _at(request))
    if hindsight:
        context |= contents.analysis(view, names, hindsight, seat)
    pasted = request.GET.get("fingerprint")
    context |= {
        "under_way": under_way and not hindsight,
        "faults": case.faults(),
        "pasted": (pasted or "")[:LONGEST],
        "comparison": None if pasted is None else compare(view, pasted),
    }
    return render(request, "games/review/page.html", context)


@_once_over
def step(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    """One moment of the replay, for the page's script."""
    row = visitor.case.row
    moment = contents.replay(visitor.case.view, store.roster(row).names, store.hindsight(row), _at(request))
    return render(request, "games/review/_replay.html", _common(visitor) | moment)


@_once_over
def record(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    text = json.dumps(visitor.case.record(), indent=1, ensure_ascii=False)
    saved_as = {"Content-Disposition": f'attachment; filename="clue-{visitor.case.row.id}.json"'}
    return HttpResponse(f"{text}\n", content_type="application/json", headers=saved_as)


def _common(visitor: Visitor) -> dict[str, Any]:
    case, seat, path = visitor
    view = case.view
    return {"game": case.row, "view": view, "edition": view.edition, "me": seat, "path": path}


def _at(request: HttpRequest) -> int:
    """The replay's moment; the deal, unless it is a number."""
    at = request.GET.get("at", "").strip()
    return int(at) if re.fullmatch(r"[0-9]{1,9}", at) else 0
