"""What the review's page shows."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.deduction.hindsight import Hindsight, moments_of
from games.display.board_svg import board_svg
from games.display.board_text import whereabouts
from games.display.chart import chart_svg, swatch_svg
from games.display.narration import verdict
from games.display.replay import scene
from games.display.review import CHART, ESTIMATES, ReviewText, length, turn_of
from games.display.scenes import denouement
from games.rules.cards import DUMMY
from games.rules.view import SeatView
from games.rules.voice import Voice


class DealtHand(NamedTuple):
    suspect: str | None
    name: str
    cards: tuple[str, ...]


class SolutionsLeft(NamedTuple):
    suspect: str
    name: str
    left: str
    before: str = ""  # if this turn narrowed it


def solution(
    view: SeatView, names: Mapping[str, str], reader: str | None, hindsight: Hindsight | None
) -> dict[str, Any]:
    assert view.solution
    table, voice = view.table, Voice(view, names)
    hands = [
        DealtHand(None if holder == DUMMY else holder, voice.subject(holder), tuple(view.edition.in_order(cards)))
        for holder, cards in view.solution.hands.items()
    ]
    return {
        "verdict": verdict(replace(view, seat=reader), names),
        "denouement": denouement(replace(view, seat=reader), names, hindsight),
        "length": length(view),
        "hands": hands + [DealtHand(None, _("Face up"), table.face_up)] * bool(table.face_up),
    }


def analysis(view: SeatView, names: Mapping[str, str], hindsight: Hindsight, reader: str | None) -> dict[str, Any]:
    review, seats = ReviewText(replace(view, seat=reader), hindsight, names), list(hindsight.trails)
    if not review.has_clues:
        return {"headline": review.headline()}
    counts = list(zip(*(trail.left for trail in hindsight.trails.values()), strict=True))
    telling = [0, *(at for at, (before, after) in enumerate(pairwise(counts), 1) if before != after)]
    return {
        "headline": review.headline(),
        "chart": SafeString(
            chart_svg(
                view.edition, hindsight, _("{chart}. The table that follows has its numbers.").format(chart=_(CHART))
            )
        ),
        "findings": [
            (
                finding,
                review.says(finding),
                SafeString(swatch_svg(view.edition, finding.seat, seats.index(finding.seat))),
            )
            for finding in review.findings()
        ],
        "columns": [names[seat] for seat in seats],
        "rows": [(at, turn_of(hindsight.moments[at]), _standings(hindsight, names, at)) for at in telling],
        "estimates": _(ESTIMATES) * review.has_estimates,
        "rewound": any(moment.undone for moment in hindsight.moments),
    }


def replay(view: SeatView, names: Mapping[str, str], hindsight: Hindsight | None, wanted: int) -> dict[str, Any]:
    moments = moments_of(view)
    at = min(wanted, len(moments) - 1)
    then, lines = scene(view, names, at)
    moment = moments[at]
    return {
        "at": at,
        "last": len(moments) - 1,
        "moment": moment,
        "title": _("Turn {turn}: {who}").format(turn=moment.turn, who=names[moment.seat])
        if moment.seat
        else _("The deal"),
        "dice": then.table.turn.dice or (),
        "lines": lines,
        "board": SafeString(board_svg(then)),
        "whereabouts": whereabouts(then, names),
        "standings": _standings(hindsight, names, at) if hindsight else [],
    }


def _standings(hindsight: Hindsight, names: Mapping[str, str], at: int) -> list[SolutionsLeft]:
    standings = []
    for seat, trail in hindsight.trails.items():
        before, left = (f"{'≤' * (when in trail.rough)}{trail.left[when]}" for when in (max(at - 1, 0), at))
        standings.append(SolutionsLeft(seat, names[seat], left, before * (before.lstrip("≤") != left.lstrip("≤"))))
    return standings
