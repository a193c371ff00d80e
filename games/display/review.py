"""The case review in words: who could have known, and when."""

from collections.abc import Mapping
from typing import NamedTuple

from games.deduction.hindsight import Clincher, Hindsight, Moment
from games.rules import events as e
from games.rules.view import SeatView
from games.rules.voice import Voice
from games.words import N_, ngettext
from games.words import gettext as _

ESTIMATES = N_("Some counts were too large to work out exactly, so they are upper bounds.")
CHART = N_("A chart of how many solutions each detective had left after every turn")

KNEW = N_("You could have known {when}."), N_("{who:who} could have known {when}.")
KNEW_WHEN_OUT = (
    N_("You could have known {when}, when already out."),
    N_("{who:who} could have known {when}, when already out."),
)
NEVER_KNEW = N_("You still had {left} left at the end."), N_("{who:who} still had {left} left at the end.")
# Each for the reader's own question, and for another's.
UNANSWERED = (
    N_("The clue: nobody could disprove your question about {cards:the}"),
    N_("The clue: nobody could disprove {who:who}'s question about {cards:the}"),
)
PASSED = (
    N_("The clue: {by:who} passed on your question about {cards:the}"),
    N_("The clue: {by:who} passed on {who:who}'s question about {cards:the}"),
)
DISPROVED = (
    N_("The clue: {by:who} disproved your question about {cards:the}"),
    N_("The clue: {by:who} disproved {who:who}'s question about {cards:the}"),
)
SHOWED = N_("The clue: you showed {to:who} {card:card}"), N_("The clue: {who:who} showed {to:who} {card:card}")
GUESSED = N_("The clue: your wrong guess of {cards:the}"), N_("The clue: {who:who}'s wrong guess of {cards:the}")


class SeatVerdict(NamedTuple):
    """`Review.says` puts it into words."""

    seat: str
    clue: str = ""
    moment: int | None = None  # at which they could have known


def turn_of(moment: Moment) -> str:
    if not moment.turn:
        return _("the deal")
    return (_("turn {turn} (undone)") if moment.undone else _("turn {turn}")).format(turn=moment.turn)


def suggestions_in(view: SeatView) -> int:
    """Like the table's rounds and turns, it leaves out what a rewind undid."""
    return sum(type(event) is e.Suggested for event in e.in_force(view.events))


def solutions(count: int, exact: bool) -> str:
    if exact:
        return ngettext("{count} solution", "{count} solutions", count).format(count=count)
    return ngettext("at most {count} solution", "at most {count} solutions", count).format(count=count)


def length(view: SeatView) -> str:
    rounds, turns, asked = view.table.round, view.table.turn.number, suggestions_in(view)
    counts = (
        ngettext("{count} round", "{count} rounds", rounds).format(count=rounds),
        ngettext("{count} turn", "{count} turns", turns).format(count=turns),
        ngettext("{count} suggestion", "{count} suggestions", asked).format(count=asked),
    )
    return " · ".join(counts)


class ReviewText:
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
        table, about = self.view.table, self.voice.about
        solver, last = table.winner if table.ending == "solved" else None, len(self.moments) - 1
        knew = {s: at for s, trail in self.trails.items() if (at := trail.knew) is not None and not self.out(s, at)}
        first = tuple(seat for seat, at in knew.items() if at == min(knew.values()))
        facts = {"when": first and self.when(first[0]), "turn": table.turn.number, "solver": solver}
        if len(first) == len(self.trails) > 2 and knew[first[0]] < last:
            if not solver:
                return self.voice.fill(_("Everyone could have known {when}."), **facts)
            return about(
                solver,
                N_("Everyone could have known {when}, and you solved it on turn {turn}."),
                N_("Everyone could have known {when}, and {who:who} solved it on turn {turn}."),
                **facts,
            )
        if solver in first and knew[solver] == last:
            return about(
                solver,
                N_("You found the proof on turn {turn}, and wasted no time."),
                N_("{who:who} found the proof on turn {turn}, and wasted no time."),
                **facts,
            )
        if solver in first:
            return about(
                solver,
                N_("You could have known {when}, and solved it on turn {turn}."),
                N_("{who:who} could have known {when}, and solved it on turn {turn}."),
                **facts,
            )
        if first and solver:
            return about(
                first,
                N_("You could have known {when}, but {solver:who} solved it on turn {turn}."),
                N_("{who:who} could have known {when}, but {solver:who} solved it on turn {turn}."),
                **facts,
            )
        return about(first, *KNEW, **facts) if first else self._without_proof(solver)

    def _without_proof(self, solver: str | None) -> str:
        if solver:
            return self.voice.about(
                solver,
                N_("You made a lucky guess on turn {turn}, with {left} left."),
                N_("{who:who} made a lucky guess on turn {turn}, with {left} left."),
                turn=self.view.table.turn.number,
                left=self.left(solver),
            )
        if not self.has_clues:
            return _("The game ended before any clue narrowed the case.")
        closest = min(self.trails, key=lambda seat: self.trails[seat].left[-1])
        if self.trails[closest].left[-1] == 1:
            return self.voice.about(
                closest,
                N_("You could have known {when}, but only after a wrong guess."),
                N_("{who:who} could have known {when}, but only after a wrong guess."),
                when=self.when(closest),
            )
        return self.voice.about(
            closest,
            N_("Nobody had the proof. You came closest, with {left} left."),
            N_("Nobody had the proof. {who:who} came closest, with {left} left."),
            left=self.left(closest),
        )

    def findings(self) -> list[SeatVerdict]:
        """Whoever could have known first comes first; then the others, the closest first."""
        findings = map(self._finding, self.trails)
        return sorted(findings, key=lambda f: (self.trails[f.seat].left[-1], f.moment or 0, f.clue))

    def says(self, finding: SeatVerdict) -> str:
        seat, at = finding.seat, finding.moment
        if at is None:
            return self.voice.about(seat, *NEVER_KNEW, left=self.left(seat))
        return self.voice.about(seat, *(KNEW_WHEN_OUT if self.out(seat, at) else KNEW), when=self.when(seat))

    def _finding(self, seat: str) -> SeatVerdict:
        trail = self.trails[seat]
        return SeatVerdict(seat, self._clue(trail.clincher) if trail.clincher else "", trail.knew)

    def out(self, seat: str, at: int) -> bool:
        """Whether only the seat's own wrong accusation, or something later, gave it the proof."""
        clincher = self.trails[seat].clincher
        if seat not in self.wrong or not clincher:
            return False
        own_guess = isinstance(clincher.event, e.Accused) and clincher.event.seat == seat
        return at > self.wrong[seat] or (at == self.wrong[seat] and own_guess)

    def when(self, seat: str) -> str:
        trail = self.trails[seat]
        at = trail.knew
        if not at:
            return _("from the deal")
        return (_("by {turn}") if at - 1 in trail.rough else _("on {turn}")).format(turn=turn_of(self.moments[at]))

    def left(self, seat: str) -> str:
        trail = self.trails[seat]
        return solutions(trail.left[-1], exact=len(trail.left) - 1 not in trail.rough)

    def _clue(self, clincher: Clincher) -> str:
        about, event, asked = self.voice.about, clincher.event, clincher.asked
        if isinstance(event, e.Shown):
            return about(event.seat, *SHOWED, to=event.to, card=event.card)
        if isinstance(event, e.Accused):
            return about(event.seat, *GUESSED, cards=event.cards)
        assert asked
        sentences = UNANSWERED if clincher.unanswered else PASSED if isinstance(event, e.Passed) else DISPROVED
        return about(asked.seat, *sentences, by=event.seat, cards=asked.cards)


def _wrong_accusers(view: SeatView) -> dict[str, int]:
    """Each seat that ended the game out, and the moment of its accusation."""
    at, found = 0, {}
    for event in view.events:
        at += isinstance(event, e.TurnBegan)
        if isinstance(event, e.Accused) and event.seat in view.table.out:
            found[event.seat] = at
    return found
