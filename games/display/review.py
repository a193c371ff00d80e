"""The case review in words: who could have known, and when. Cards are slashed, as these lines also go into mail."""

from collections.abc import Mapping
from typing import NamedTuple

from games.deduction.hindsight import Clincher, Hindsight, Moment
from games.display.voice import Voice, counted
from games.rules import events as e
from games.rules.view import SeatView

ESTIMATES = "Some counts were too large to work out exactly, so they are upper bounds."
CHART = "A chart of how many solutions each detective had left after every turn"


class Finding(NamedTuple):
    seat: str
    verdict: str  # without its subject: "could have known on turn 12"
    clue: str = ""
    moment: int | None = None  # at which they could have known


def turn_of(moment: Moment) -> str:
    return f"turn {moment.turn}{' (undone)' * moment.undone}" if moment.turn else "the deal"


class Review:
    def __init__(self, view: SeatView, hindsight: Hindsight, names: Mapping[str, str]) -> None:
        self.view, self.moments, self.trails = view, hindsight.moments, hindsight.trails
        self.voice = Voice(view, names)
        self.wrong = _wrong_accusers(view)

    @property
    def has_clues(self) -> bool:
        """Whether there is anything to chart."""
        return any(trail.left[-1] < trail.left[0] for trail in self.trails.values())

    @property
    def has_estimates(self) -> bool:
        return any(trail.rough for trail in self.trails.values())

    def headline(self) -> str:
        table, voice = self.view.table, self.voice
        solver = table.winner if table.ending == "solved" else None
        solved = f"turn {table.turn.number}"
        knew = {s: at for s, trail in self.trails.items() if (at := trail.knew) is not None and not self._out(s, at)}
        first = [seat for seat, at in knew.items() if at == min(knew.values())]
        if len(first) == len(self.trails) > 2 and knew[first[0]] < len(self.moments) - 1:
            could = f"Everyone could have known {self._when(first[0])}"
            return f"{could}, and {voice.who(solver)} solved it on {solved}." if solver else f"{could}."
        if solver in first:
            if knew[solver] == len(self.moments) - 1:
                return f"{voice.subject(solver)} found the proof on {solved}, and wasted no time."
            return f"{voice.subject(solver)} could have known {self._when(solver)}, and solved it on {solved}."
        if first:
            could = f"{voice.subject(*first)} could have known {self._when(first[0])}"
            return f"{could}, but {voice.who(solver)} solved it on {solved}." if solver else f"{could}."
        if solver:
            return f"{voice.subject(solver)} made a lucky guess on {solved}, with {self._left(solver)} left."
        if not self.has_clues:
            return "The game ended before any clue narrowed the case."
        closest = min(self.trails, key=lambda seat: self.trails[seat].left[-1])
        if self.trails[closest].left[-1] == 1:
            return f"{voice.subject(closest)} could have known {self._when(closest)}, but only after a wrong guess."
        return f"Nobody had the proof. {voice.subject(closest)} came closest, with {self._left(closest)} left."

    def findings(self) -> list[Finding]:
        """Whoever could have known first comes first; then the others, the closest first."""
        findings = map(self._finding, self.trails)
        return sorted(findings, key=lambda f: (self.trails[f.seat].left[-1], f.moment or 0, f.clue, f.verdict))

    def _finding(self, seat: str) -> Finding:
        trail = self.trails[seat]
        if trail.knew is None:
            return Finding(seat, f"still had {self._left(seat)} left at the end")
        late = ", when already out" * self._out(seat, trail.knew)
        clue = self._clue(trail.clincher) if trail.clincher else ""
        return Finding(seat, f"could have known {self._when(seat)}{late}", clue, trail.knew)

    def _out(self, seat: str, at: int) -> bool:
        """Whether only the seat's own wrong accusation, or something later, gave it the proof."""
        clincher = self.trails[seat].clincher
        if seat not in self.wrong or not clincher:
            return False
        own_guess = isinstance(clincher.event, e.Accused) and clincher.event.seat == seat
        return at > self.wrong[seat] or (at == self.wrong[seat] and own_guess)

    def _when(self, seat: str) -> str:
        trail = self.trails[seat]
        at = trail.knew
        if not at:
            return "from the deal"
        return f"{'by' if at - 1 in trail.rough else 'on'} {turn_of(self.moments[at])}"

    def _left(self, seat: str) -> str:
        trail = self.trails[seat]
        return "at most " * (len(trail.left) - 1 in trail.rough) + counted(trail.left[-1], "solution")

    def _clue(self, clincher: Clincher) -> str:
        """As it follows "The clue:"."""
        voice, event, asked = self.voice, clincher.event, clincher.asked
        if isinstance(event, e.Shown):
            return f"{voice.who(event.seat)} {voice.showed(event.to, event.card)}"
        if isinstance(event, e.Accused):
            return f"{voice.whose(event.seat)} wrong guess, {voice.slashed(event.cards)}"
        assert asked
        question = f"{voice.whose(asked.seat)} question, {voice.slashed(asked.cards)}"
        if clincher.unanswered:
            return f"nobody could disprove {question}"
        return f"{voice.who(event.seat)} {'passed on' if isinstance(event, e.Passed) else 'disproved'} {question}"


def _wrong_accusers(view: SeatView) -> dict[str, int]:
    """Each seat that ended the game out, and the moment of its accusation."""
    at, found = 0, {}
    for event in view.events:
        at += isinstance(event, e.TurnBegan)
        if isinstance(event, e.Accused) and event.seat in view.table.out:
            found[event.seat] = at
    return found
