"""The chart of solutions left, on a log scale. It carries its light theme itself; review.css adds the dark one.

It names nobody: a line ends in its suspect's token. So one picture serves every reader, and needs no font for names.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import count, groupby
from math import log
from statistics import fmean

from games.deduction.hindsight import Hindsight
from games.display import board_art as art
from games.display.board_plan import Box
from games.display.portraits import token
from games.display.svg_to_png import palette_png, render
from games.rules.cards import Edition
from games.words import gettext as _

FRAME, PLOT = Box(0, 0, 340, 292), Box(30, 24, 280, 204)
RIGHT, BOTTOM = PLOT.left + PLOT.width, PLOT.top + PLOT.height
AXIS = BOTTOM + 32  # tokens stand between the plot and the axis
TOKEN = 19.5  # the room that one needs
APART = 1.3  # between lines that have the same count
DASHES = ("none", "8 3", "2 2.5", "9 2.5 2 2.5", "4.5 4", "15 3", "2 2 2 6", "7 2 2 2 2 2", "13 2.5 5 2.5", "2 5.5")
GRID, MUTED, UNDONE = "#ddcdab", "#675868", "#efe4cc"
MAIL_ZOOM = 2.5


def chart_svg(edition: Edition, hindsight: Hindsight, label: str) -> str:
    """Inline SVG. Each line and token is a `.trail` with `data-seat`."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="chart" viewBox="{" ".join(map(str, FRAME))}" role="img" '
        f'aria-label="{escape(label)}" font-family="{art.SANS}" {art.DEFAULTS}>'
        f"{_Chart(edition, hindsight).drawing()}</svg>"
    )


def chart_png(edition: Edition, hindsight: Hindsight) -> bytes:
    """On paper of its own, so that it reads in a dark mail program too."""
    return _png(_Chart(edition, hindsight).drawing())


@lru_cache(maxsize=4)
def _png(drawing: str) -> bytes:
    box = FRAME.grown(6)
    paper = f'<rect x="{box.left}" y="{box.top}" width="{box.width}" height="{box.height}" fill="{art.PAPER}"/>'
    return palette_png(render(paper + drawing, box, MAIL_ZOOM).convert("RGB"), colours=128)


def swatch_svg(edition: Edition, seat: str, place: int) -> str:
    """A seat's line and token, for a key. `place` counts seats in playing order."""
    return (
        f'<svg class="swatch" viewBox="0 -11 58 22" aria-hidden="true" font-family="{art.SANS}" {art.DEFAULTS}>'
        f"{_line(edition, seat, place, 'M0 0H38')}{_token(edition, seat, 47, 0)}</svg>"
    )


class _Chart:
    def __init__(self, edition: Edition, hindsight: Hindsight) -> None:
        self.edition, self.moments, self.trails = edition, hindsight.moments, hindsight.trails
        self.most = max(2, *(trail.left[0] for trail in self.trails.values()))
        self.last = len(self.moments) - 1

    def x(self, at: int) -> float:
        return PLOT.left + PLOT.width * at / max(self.last, 1)

    def y(self, left: int) -> float:
        return BOTTOM - PLOT.height * log(left) / log(self.most)

    def drawing(self) -> str:
        return "".join((*self._undone(), *self._axes(), *self._trails()))

    def _undone(self) -> Iterator[str]:
        for undone, run in groupby(range(self.last + 1), key=lambda at: self.moments[at].undone):
            if undone:
                ats = list(run)
                left, right = self.x(ats[0] - 1), self.x(ats[-1])
                band = f"M{left:.1f} {PLOT.top}H{right:.1f}V{AXIS}H{left:.1f}z"
                yield f'<path class="undone" d="{band}" fill="{UNDONE}"/>'

    def _axes(self) -> Iterator[str]:
        levels = [n for n in (m * 10**power for power in range(7) for m in (1, 3)) if n <= self.most]
        turns = {moment.turn: at for at, moment in enumerate(self.moments) if not moment.undone}
        strides = (m * 10**power for power in count() for m in (1, 2, 5))
        stride = next(stride for stride in strides if self.last <= 8 * stride)
        ticks = {turn: self.x(at) for turn, at in turns.items() if not turn % stride}
        rules = "".join(f"M{PLOT.left} {self.y(n):.1f}H{RIGHT}" for n in levels)
        marks = "".join(f"M{x:.1f} {AXIS}v4" for x in ticks.values())
        yield f'<path class="rules" d="{rules}" stroke="{GRID}" stroke-width=".8"/>'
        yield f'<path class="axis" d="M{PLOT.left} {AXIS}H{RIGHT}{marks}" stroke="{MUTED}" stroke-width=".8"/>'
        yield f'<g class="scale" fill="{MUTED}" font-size="12" font-weight="400">'
        yield f'<text x="2" y="11" text-anchor="start">{escape(_("Solutions left"))}</text>'
        yield f'<text x="{PLOT.centre[0]:g}" y="{AXIS + 30}">{escape(_("Turn"))}</text>'
        yield from (f'<text x="{PLOT.left - 5}" y="{self.y(n) + 4:.1f}" text-anchor="end">{n}</text>' for n in levels)
        yield from (f'<text x="{x:.1f}" y="{AXIS + 16}">{turn}</text>' for turn, x in ticks.items())
        yield "</g>"

    def _trails(self) -> Iterator[str]:
        """A line that comes down to one solution stops there, with its token below. The others have theirs beside."""
        knew = {seat: self.x(trail.knew) for seat, trail in self.trails.items() if trail.knew is not None}
        unsure = {seat: self.y(trail.left[-1]) for seat, trail in self.trails.items() if trail.knew is None}
        tokens = {seat: (x, BOTTOM + 19.0) for seat, x in _spread(knew, PLOT.left, RIGHT + 18).items()}
        tokens |= {seat: (RIGHT + 19.0, y) for seat, y in _spread(unsure, TOKEN / 2, BOTTOM - 2).items()}
        for place, (seat, trail) in enumerate(self.trails.items()):
            shift = APART * (place - (len(self.trails) - 1) / 2)
            end = self.last if trail.knew is None else trail.knew
            points = [(self.x(at), self.y(n) + shift * (n > 1)) for at, n in enumerate(trail.left[: end + 1])]
            path = "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in _corners(points))
            leader = "M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*points[-1], *tokens[seat])
            yield (
                f'<g class="trail" data-seat="{escape(seat)}">{_line(self.edition, seat, place, path)}'
                f'<path class="axis" d="{leader}" stroke="{MUTED}" stroke-width=".8"/></g>'
            )
        for seat, (x, y) in tokens.items():
            yield f'<g class="trail" data-seat="{escape(seat)}">{_token(self.edition, seat, x, y)}</g>'


def _corners(points: Sequence[tuple[float, float]]) -> Iterator[tuple[float, float]]:
    """Without the points in the middle of a level stretch."""
    for at, point in enumerate(points):
        if at in (0, len(points) - 1) or not points[at - 1][1] == point[1] == points[at + 1][1]:
            yield point


def _spread(wishes: dict[str, float], low: float, high: float) -> dict[str, float]:
    """Places near those wished for, in the same order, at which no token covers another."""
    seats = sorted(wishes, key=wishes.__getitem__)
    gap = min(TOKEN, (high - low) / max(len(seats) - 1, 1))
    huddles: list[list[float]] = []  # tokens that touch; for each, where it would have the whole row begin
    for at, seat in enumerate(seats):
        huddles.append([wishes[seat] - gap * at])
        while len(huddles) > 1 and fmean(huddles[-2]) > fmean(huddles[-1]):
            huddles[-2:] = [huddles[-2] + huddles[-1]]
    starts = [min(max(fmean(huddle), low), high - gap * (len(seats) - 1)) for huddle in huddles for _ in huddle]
    return {seat: starts[at] + gap * at for at, seat in enumerate(seats)}


def _line(edition: Edition, seat: str, place: int, path: str) -> str:
    """`color` holds the dark theme's stroke, as a page may have no inline style."""
    colour = edition.colours[seat]
    return (
        f'<path class="line" d="{path}" fill="none" stroke="{_ink(colour, 0)}" color="{_ink(colour, 255)}" '
        f'stroke-width="2" stroke-linecap="butt" stroke-dasharray="{DASHES[place % len(DASHES)]}"/>'
    )


def _token(edition: Edition, seat: str, x: float, y: float) -> str:
    return art.placed(token(edition, seat), x, y, 0.95)


def _ink(colour: str, towards: int) -> str:
    """The colour, mixed with black for light paper or white for dark, until it stands out three to one."""
    for twentieths in range(21):
        parts = [round(part + (towards - part) * twentieths / 20) for part in bytes.fromhex(colour[1:])]
        light = sum(weight * (part / 255) ** 2.2 for weight, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True))
        if light >= 0.2 if towards else light <= 0.27:
            break
    return f"#{bytes(parts).hex()}"
