"""The case review, under a seat's link or the spectators'. Every view starts from a `ClosedCase`."""

import json
import re
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import store
from games.models import Game
from games.services.gameplay import review
from games.web.keys import clean_key, find_player
from games.web.paths import Paths
from games.web.review import contents
from games.web.review.fingerprints import LONGEST, compare


class Reviewer(NamedTuple):
    case: review.ClosedCase
    seat: str | None
    paths: Paths


def _once_over(view: Callable[[HttpRequest, Reviewer], HttpResponse]) -> Callable[..., HttpResponse]:
    @require_safe
    @wraps(view)
    def guarded(request: HttpRequest, key: str, watching: bool) -> HttpResponse:
        player = None if watching else find_player(key)
        game = Game.objects.filter(watch_key=clean_key(key)).first() if watching else player and player.game
        if not game:
            raise Http404
        paths = Paths(key, watching)
        if not (case := review.closed_case(game)):
            return render(request, "games/review/sealed.html", {"game": game, "paths": paths}, status=404)
        return view(request, Reviewer(case, player.seat.suspect if player else None, paths))

    return guarded


@_once_over
def page(request: HttpRequest, reviewer: Reviewer) -> HttpResponse:
    case, seat, _ = reviewer
    under_way = review.is_under_way(case.row)  # asked first, or an analysis that ends just now would count as failed
    view, names, hindsight = case.view, store.roster(case.row).names, store.hindsight(case.row)
    context = _common(reviewer) | contents.solution(view, names, seat, hindsight)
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
def step(request: HttpRequest, reviewer: Reviewer) -> HttpResponse:
    """One moment of the replay, for the page's script."""
    row = reviewer.case.row
    moment = contents.replay(reviewer.case.view, store.roster(row).names, store.hindsight(row), _at(request))
    return render(request, "games/review/_replay.html", _common(reviewer) | moment)


@_once_over
def record(request: HttpRequest, reviewer: Reviewer) -> HttpResponse:
    text = json.dumps(reviewer.case.record(), indent=1, ensure_ascii=False)
    saved_as = {"Content-Disposition": f'attachment; filename="clue-{reviewer.case.row.id}.json"'}
    return HttpResponse(f"{text}\n", content_type="application/json", headers=saved_as)


def _common(reviewer: Reviewer) -> dict[str, Any]:
    case, seat, paths = reviewer
    view = case.view
    return {"game": case.row, "view": view, "edition": view.edition, "me": seat, "paths": paths}


def _at(request: HttpRequest) -> int:
    """The replay's moment; the deal, unless it is a number."""
    at = request.GET.get("at", "").strip()
    return int(at) if re.fullmatch(r"[0-9]{1,9}", at) else 0
