"""Cutting a reply into phrases that are each for one thing."""

from collections.abc import Iterator
from itertools import pairwise

from games.guess.language import QUESTION
from games.guess.phrase import Phrase
from games.guess.talk import talk_starts
from games.orders.clauses import WRAPPED_LINE
from games.orders.tokens import STOPS, SUSPECT, WEAPON

MOVES = ("turn", "show", "accuse")  # one phrase may hold several, since each card has a role of its own
CLEAR = 0.6
MOST_PARTS = 8


def phrases_of(whole: Phrase) -> Iterator[Phrase]:
    for sentence in _sentences(whole):
        start = talk_starts(sentence)
        if start:
            yield from _parts(sentence.part(0, start))
        yield from _parts(sentence) if start is None else _after_talk(sentence.part(start))


def _sentences(whole: Phrase) -> Iterator[Phrase]:
    start = 0
    for at, (last, token) in enumerate(pairwise(whole.tokens), 1):
        ends = last.symbol in STOPS and token.symbol != '"'
        if token.line != last.line and not ends:
            width = last.end - whole.source.rfind("\n", 0, last.end)
            ends = token.paragraph != last.paragraph or width <= WRAPPED_LINE
        if ends:
            yield whole.part(start, at)
            start = at
    if whole.tokens:
        yield whole.part(start)


def _joints(sentence: Phrase) -> list[int]:
    starts = [start for start, _ in sentence.spans("joint")]
    return [at for before, at in pairwise((-2, *starts)) if at and at > before + 1][:MOST_PARTS]


def _after_talk(talk: Phrase) -> Iterator[Phrase]:
    """As in "tell Ann hello, then hall, Green with the rope"."""
    for at in _joints(talk):
        rest = talk.part(at)
        if rest.has(SUSPECT, WEAPON) and rest.chance(*MOVES) > CLEAR and not talk.part(0, at).cards:
            yield from (talk.part(0, at), rest)
            return
    yield talk


def _parts(sentence: Phrase) -> Iterator[Phrase]:
    """A sentence is cut at the first joint that has clearly different things on its two sides."""
    for at in _joints(sentence):
        first, rest = sentence.part(0, at), sentence.part(at)
        if _differ(first, rest):
            yield first
            yield from _parts(rest) if len(rest.tokens) < 40 else (rest,)
            return
    yield sentence


def _differ(first: Phrase, rest: Phrase) -> bool:
    kinds = {_kind(first), _kind(rest)}
    names_its_subject = kinds == {"move", QUESTION} and not (
        first.cards or rest.cards
    )  # "The passage, where does it go?"
    if _kind(first) == QUESTION and (rest.length <= 3 or not first.means("asking")):
        return False
    return len(kinds) == 2 and None not in kinds and not names_its_subject


def _kind(part: Phrase) -> str | None:
    if part.chance(*MOVES) > CLEAR and part.names:
        return "move"
    if part.cards and part.purpose != QUESTION:
        return None
    shortest = 3 if part.purpose in (QUESTION, "chat", "talk", "later", "cancel", "no", "yes") else 1
    stands_alone = part.purpose not in MOVES and part.chance(part.purpose) > CLEAR and part.length >= shortest
    return part.purpose if stands_alone and not (part.purpose == QUESTION and part.plays_a_card) else None
