"""A quoted line that is wrapped again leaves a tail with no `>`. An answer typed between two looks much the same."""

import re
from collections.abc import Container

from games.inbound.reading.framing import LOOK_AHEAD, is_quoted
from games.inbound.reading.own_mail import OwnMail
from games.mailmarks import MARKER

_NARROWEST_WRAP, _OUR_WIDTH, _USUAL_WRAP = 40, 68, 70
_EXAMPLE = re.compile(r"(?:[Ee]xample|To accuse|, reply): ")
_MOST_LINES = 10_000  # the rest of a longer mail is too much to be read anyway


def with_tails_marked(lines: list[str], own: OwnMail | None, answers: Container[int]) -> list[str]:
    marked = list(lines)
    quoted = [number for number, line in enumerate(lines[:_MOST_LINES]) if is_quoted(line)]
    # No line that could be wrapped is longer than the width that it was wrapped to.
    width = max([_NARROWEST_WRAP, *(len(lines[number]) for number in quoted if _has_two_words(lines[number]))])
    places = [number for number in quoted if number + 1 not in answers]
    tails = [number for number in places if _tail_length(lines, number, width)]
    if len(tails) > 1 or any(_is_cut_short(lines[number], lines[number + 1]) for number in tails):
        for number in places:  # it has been wrapped again, so anything that could be a tail is one
            end = number + 1 + _tail_length(lines, number, _NARROWEST_WRAP - 1)
            marked[number + 1 : end] = (f"> {line}" for line in lines[number + 1 : end])
    if own:
        for number, line in enumerate(lines[1:_MOST_LINES], 1):
            after_quote = is_quoted(marked[number - 1]) and not is_quoted(marked[number])
            if after_quote and own.continues(" ".join(lines[max(0, number - 3) : number]), line):
                marked[number] = f"> {line}"
    return marked


def _has_two_words(line: str) -> bool:
    return " " in line.lstrip(">|＞ ") and "://" not in line and MARKER not in line


def _tail_length(lines: list[str], number: int, width: int) -> int:
    """How many lines, between this quoted one and the next, would not have fitted on the line before."""
    for length, line in enumerate(lines[number + 1 : number + LOOK_AHEAD]):
        if is_quoted(line):
            return length
        if not line or _length_with_word(lines[number + length], line) <= width:
            break
    return 0


def _is_cut_short(line: str, following: str) -> bool:
    """Wrapping leaves many tails, unless only talk, an example or a link was too long: we never fold those."""
    unfolded = len(line) > _OUR_WIDTH or _EXAMPLE.search(line) or "://" in following
    was_one_line = len(f"{line} {following}") <= _OUR_WIDTH
    return (
        was_one_line or line.count('"') % 2 == 1 or bool(unfolded and _length_with_word(line, following) > _USUAL_WRAP)
    )


def _length_with_word(line: str, following: str) -> int:
    return len(line) + 1 + len(following.partition(" ")[0])
