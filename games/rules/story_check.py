"""Whether a story's lines can be filled in, and say every fact that they stand for."""

import re
import unicodedata
from typing import NamedTuple

from games.rules.cards import Edition, Kind, Lines, StoryFile
from games.rules.files import Fault, quoted
from games.words.folders import ENGLISH, names_in
from games.words.styles import may_stand_for

LONGEST_LINE = 400
PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]+))?\}")
# How a story's placeholders name their ids, unless they give a style. Any other is words already.
STYLES = {
    **dict.fromkeys(("who", "to", "passed", "walkers"), "who"),
    **dict.fromkeys(("suspect", "weapon", "room", "mistake", "victim"), "the"),
    **dict.fromkeys(("culprit", "name"), "name"),
    "card": "card",
}
WITH_DICE = re.compile(r"\[([^][]*)\]")  # left out when no dice were thrown


class Beat(NamedTuple):
    """A kind of thing that a story says, with the names of its placeholders."""

    needs: str = ""
    may: str = ""
    card: Kind | None = None  # a card of this kind may have lines of its own


_CASE = Beat("culprit weapon room", "victim")
_WON = Beat("who culprit weapon room", "victim")
BEATS = {
    "entered": Beat("who room throw", card="room"),
    "passage": Beat("who room"),
    "stayed": Beat("who room"),
    "you_walked": Beat("square throw"),
    "walked": Beat("who", card="suspect"),
    "walked_together": Beat("walkers"),
    "asked": Beat("suspect weapon", "who room"),
    "asked_in": Beat("who suspect weapon room"),
    "summoned": Beat("who room"),
    "disproved": Beat("who", "to"),
    "passed_and_disproved": Beat("passed who", "to"),
    "shown": Beat("who to card"),
    "passed_and_shown": Beat("passed who to card"),
    "shown_later": Beat("who to card"),
    "unanswered": Beat(may="to"),
    "accused": Beat("who suspect weapon room"),
    "protested": Beat(may="suspect", card="suspect"),
    "wrong": Beat("who"),
    "right": Beat(),
    "cleared_door": Beat("who room"),
    "out_of_points": Beat("who"),
    "idled": Beat("who"),
    "ended_turn": Beat("who"),
    "key_taken": Beat("who"),
    "key_returned": Beat(),
    "locked": Beat("who room"),
    "unlocked": Beat("who room"),
    "opening": Beat(may="victim"),
    "character": Beat(may="name victim", card="suspect"),
    "end_solved": _WON,
    "end_last_standing": _WON,
    "end_all_wrong": _CASE,
    "end_stalled": _CASE,
    "end_asleep": _CASE,
    "end_called_off": _CASE,
    "unmasked": Beat(may="culprit", card="suspect"),
    "confession": Beat("words"),
    "motive": Beat(may="victim", card="suspect"),
    "place": Beat("room", "victim", "room"),
    "means": Beat("weapon", "victim", "weapon"),
    "parting": Beat(may="victim", card="suspect"),
    "it_was_you": Beat(),
    "caught_yourself": Beat(),
    "won": Beat(),
    "won_with_proof": Beat(),
    "won_at_leisure": Beat("when"),
    "won_by_luck": Beat("left"),
    "had_proof": Beat("when"),
    "had_proof_at_last": Beat(),
    "knew_too_late": Beat("when"),
    "near": Beat("left"),
    "far": Beat("left"),
    "missed_by_one": Beat("mistake"),
}


def check_story(edition: Edition, story: StoryFile, place: str = "story", code: str = ENGLISH) -> None:
    """Raises Fault."""
    check_lines(f"{place}.lines", story.lines, code=code)
    for card, lines in story.cards.items():
        if card not in edition.cards:
            raise Fault(f"{place}.cards", f"no card has the id {quoted(card)}")
        check_lines(f"{place}.cards.{card}", lines, edition.kinds[card], code)


def check_lines(place: str, lines: Lines, kind: Kind | None = None, code: str = ENGLISH) -> None:
    known = [name for name, beat in BEATS.items() if kind in (None, beat.card)]
    for name, choices in lines.items():
        if name not in known:
            raise Fault(place, f"unknown key {quoted(name)}. Choose from: {', '.join(known)}")
        if not choices:
            raise Fault(f"{place}, {name}", "the list is empty")
        for number, line in enumerate(choices, 1):
            if cause := _fault_in(line, BEATS[name], code):
                raise Fault(f"{place}, {name}, entry {number}", cause)


def _fault_in(line: str, beat: Beat, code: str) -> str | None:
    needs, allowed, found = beat.needs.split(), f"{beat.needs} {beat.may}".split(), dict(PLACEHOLDER.findall(line))
    if not line.strip() or len(line) > LONGEST_LINE:
        return f"a line has 1 to {LONGEST_LINE} characters"
    breaks = "\n" if beat is BEATS["opening"] else ""
    if any(unicodedata.category(letter) in ("Cc", "Zl", "Zp") and letter not in breaks for letter in line):
        return "it holds a line break or a control character"
    if unknown := [name for name in found if name not in allowed]:
        return f"{{{unknown[0]}}} means nothing here. It may have: {_listed(allowed) or 'no placeholder'}"
    if re.search("[{}]", PLACEHOLDER.sub("", line)):
        return "braces may only stand round the name of a placeholder, as in {who}"
    for name, style in PLACEHOLDER.findall(line):
        if style and not may_stand_for(style, STYLES.get(name, ""), names_in(code)):
            return f"{{{name}}} has no form called {quoted(style)}"
    if missing := [name for name in needs if name not in _named(line)]:
        return f"it must have {_listed(missing)}"
    without = WITH_DICE.sub("", line) if "throw" in needs else line
    if re.search(r"[][]|\{throw\}", without) or set(needs) - {"throw"} - _named(without):
        return "square brackets go round {throw} and the words that need dice, and round nothing else"
    return None


def _named(line: str) -> set[str]:
    """A verb that agrees with somebody does not name them."""
    return {name for name, style in PLACEHOLDER.findall(line) if "|" not in style}


def _listed(names: list[str]) -> str:
    return ", ".join(f"{{{name}}}" for name in names)
