"""The scenes that open and close a game."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from games.deduction import solutions_left
from games.deduction.hindsight import Hindsight
from games.display.narration import verdict
from games.display.narrator import Narrator, Storyteller, narrator_for
from games.display.review import ReviewText, solutions
from games.rules import events as e
from games.rules.cards import VICTIM
from games.rules.view import SeatView
from games.words import gettext as _

NEAR = 8  # solutions left


class Denouement(NamedTuple):
    scene: tuple[str, ...]  # paragraphs, which name the envelope's three cards
    personal: tuple[str, ...]  # sentences for this reader
    culprit: str


def opening(view: SeatView) -> tuple[str, ...]:
    """Paragraphs, the same for every reader."""
    narrator = narrator_for(view, {})
    if isinstance(narrator, Storyteller):
        return tuple(filter(None, map(str.strip, narrator.say("opening").split("\n"))))
    return (narrator.voice.fill(_("{victim:the} is dead. Who did it, with what, and where?"), victim=VICTIM),)


def character(view: SeatView, suspect: str) -> str:
    """Plain facts say nothing of anyone's character."""
    narrator = narrator_for(view, {})
    # Chosen for all, so that no two suspects get the same neutral line.
    lines = {each: narrator.choose("character", {"suspect": each}) for each in view.edition.suspects}
    return narrator.fill("character", lines[suspect], {"name": suspect}) if lines[suspect] else ""


def denouement(view: SeatView, names: Mapping[str, str], hindsight: Hindsight | None) -> Denouement:
    """For a game that is over, however it ended."""
    assert view.solution
    narrator, cards = narrator_for(view, names), view.solution.envelope
    review = ReviewText(view, hindsight, names) if hindsight and view.seat else None
    if isinstance(narrator, Storyteller):
        personal = tuple(_personal(view, narrator, review)) if view.seat else ()
        return Denouement(_unmasking(view, narrator), personal, cards[0])
    envelope = narrator.voice.fill(_("In the envelope: {cards:slashed}"), cards=cards)
    findings = [review.says(found) for found in review.findings() if found.seat == view.seat] if review else []
    return Denouement((verdict(view, names), envelope), tuple(findings), cards[0])


def _unmasking(view: SeatView, narrator: Narrator) -> tuple[str, ...]:
    assert view.solution
    suspect, weapon, room = view.solution.envelope
    facts = {"suspect": suspect, "culprit": suspect, "weapon": weapon, "room": room}
    words = " ".join(narrator.say(beat, **facts) for beat in ("motive", "place", "means", "parting"))
    confession = narrator.say("confession", words=words)
    scene = narrator.say(f"end_{view.table.ending}", who=view.table.winner, **facts)
    # With no winner, the confession comes in writing.
    return scene, f"{narrator.say('unmasked', **facts)} {confession}" if view.table.winner else confession


def _personal(view: SeatView, narrator: Narrator, review: ReviewText | None) -> Iterator[str]:
    assert view.solution
    envelope, solved = view.solution.envelope, view.table.ending == "solved" and view.table.winner == view.me
    if view.me == envelope[0]:
        yield narrator.say("caught_yourself" if solved else "it_was_you")
    guesses = (x.cards for x in e.in_force(view.events) if type(x) is e.Accused and x.seat == view.me)
    mistakes = [card for cards in guesses for card in cards if card not in envelope]
    if len(mistakes) == 1:
        yield narrator.say("missed_by_one", mistake=mistakes[0])
    elif review:
        beat = _how_near(review, view.me, solved)
        yield narrator.say(beat, when=review.when(view.me), left=review.left(view.me))
    elif solved:
        yield narrator.say("won")
    else:
        clues = tuple(event for event in view.events if type(event) is not e.Peeked)
        left = solutions_left(replace(view, events=clues, hand=view.solution.hands[view.me]))
        beat = "had_proof_at_last" if left == 1 else "near" if left <= NEAR else "far"
        yield narrator.say(beat, left=solutions(left, exact=False))


def _how_near(review: ReviewText, seat: str, solved: bool) -> str:
    trail = review.trails[seat]
    if trail.knew is None:
        return "won_by_luck" if solved else "near" if trail.left[-1] <= NEAR else "far"
    # The turns on which they had the proof and could have accused. A winner's last is not one.
    chances = [m for m in review.moments[trail.knew + 1 : -1] if m.seat == seat and not m.undone]
    if solved:
        return "won_at_leisure" if chances else "won_with_proof"
    return "knew_too_late" if review.out(seat, trail.knew) else "had_proof" if chances else "had_proof_at_last"
