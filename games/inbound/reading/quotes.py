"""Separating what a person typed from the mail that they quote, which holds their hand and example orders."""

import re
from collections.abc import Iterator
from itertools import takewhile

from games.inbound.reading import framing, limits
from games.inbound.reading.framing import LOOK_AHEAD, is_quoted
from games.inbound.reading.limits import Unreadable
from games.inbound.reading.signatures import starts_signature, without_additions
from games.mailmarks import KEY_PATTERN, MARKER, REFERENCE_LABEL
from games.messages.inbound import MixedWithQuote, TooMuchTyped

_GAP = r"[\s>|*_]{1,40}+"  # a space, or a wrap with its quote marks
MARKER_WORDS = re.compile(_GAP.join(MARKER.strip("- ").split()), re.IGNORECASE)
REFERENCE = re.compile(
    _GAP.join(REFERENCE_LABEL.split()) + rf"[\s>|*_]{{0,40}}+({KEY_PATTERN})(?![a-z0-9])", re.IGNORECASE
)
_END = f"{REFERENCE_LABEL} KEY"
_DECORATION = " -–—―‒−─_=*~"
_RULE = re.compile(r"[-–—―─_=*~ ]*")
# Yahoo and Samsung can run the typed text and the start of the quote into one line.
_RUN_IN = re.compile(
    r"(?<=[^\s-]) ?(?=-{4,12} ?[^\W\d][^-]{5,40}-{4})"
    r"|(?<=[^\s-]) {1,2}(?=On (?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|\w{3} \d|\d)[^@]{8,200}+@.{1,100}wrote:)"
)
_NARROWEST_WRAP = 40
_LONGEST_FOOTER = 3
_MOST_LINES = limits.MAX_TYPED_BYTES // 2 + 100  # of one letter each, and a signature


def typed_text(text: str) -> str:
    lines = list(_lines(text))
    end = max((number for number, line in enumerate(lines) if line.endswith(_END)), default=None)
    if end is not None and lines[end] == _END:
        lines = _with_start_marked(lines, end)
    typed, cut = _read(lines)
    if not typed and cut and end is not None:
        # Nothing above an unmarked quote: the person may have typed below its last line.
        typed, _ = _read(lines[end + 1 :])
    return typed


def _lines(text: str) -> Iterator[str]:
    """Stripped lines, with the first and last lines of our mail in one spelling and, unless quoted, on their own."""
    text = REFERENCE.sub(_END + "\n", MARKER_WORDS.sub(MARKER, text)).replace(_END + "\n\n", _END + "\n")
    for line in text.split("\n"):
        line = line.strip()
        if not line or is_quoted(line):
            yield line
            continue
        before, mark, _ = line.partition(MARKER if MARKER in line else _END)
        if mark:
            before = before.rstrip(_DECORATION)
        if before:
            yield from (piece.strip() for piece in _RUN_IN.split(re.sub(r" {3,}", "  ", before), maxsplit=1))
        if mark:
            yield mark


def _with_start_marked(lines: list[str], end: int) -> list[str]:
    """Our last line has no `>`, so the quote runs unmarked up to it, even if it starts with one."""
    first = next((number for number in range(end) if is_quoted(lines[number])), None)
    if first is None or MARKER in lines[:first]:
        return lines
    return [*lines[:first], MARKER, *lines[first + 1 :]]


def _read(lines: list[str]) -> tuple[str, bool]:
    """The typed text, and whether it stopped at a quote that has no `>` to show where it ends."""
    kept: list[str] = []
    number = unquoted = 0
    in_signature = False
    while number < len(lines):
        line = lines[number]
        unquoted += bool(line) and not is_quoted(line)
        if unquoted > _MOST_LINES:
            raise Unreadable(TooMuchTyped())
        if not line:
            kept.append("")
        elif is_quoted(line):
            kept.append("")
            in_signature = False
            number += _overflow(lines, number)
        elif line == _END:
            if sum(map(bool, kept)) > _LONGEST_FOOTER:
                raise Unreadable(MixedWithQuote())
            return _tidy(kept), True
        elif line == MARKER:
            return _tidy(kept), True
        elif frame := _frame_length(lines, number):
            number += frame
            while number < len(lines) and not lines[number]:
                number += 1
            if number == len(lines) or not is_quoted(lines[number]):
                return _tidy(kept), True
            continue
        else:
            in_signature = in_signature or starts_signature(line)
            if not in_signature and (words := without_additions(line)) is not None:
                kept.append(words)
        number += 1
    return _tidy(kept), False


def _frame_length(lines: list[str], number: int) -> int:
    window = lines[number : number + LOOK_AHEAD]
    if length := framing.attribution_length(window):
        return length
    after_gap = number == 0 or bool(_RULE.fullmatch(lines[number - 1]))
    if not (framing.is_divider(window) or framing.is_header_block(window, after_gap)):
        return 0
    return 1 + len(list(takewhile(lambda line: not line or framing.is_field(line), window[1:])))


def _overflow(lines: list[str], number: int) -> int:
    """How many lines after a quoted one are its tail, wrapped again with no `>`."""
    for length, line in enumerate(lines[number + 1 : number + LOOK_AHEAD]):
        if is_quoted(line):
            return length
        if not line or len(lines[number + length]) + len(line.partition(" ")[0]) < _NARROWEST_WRAP:
            break
    return 0


def _tidy(lines: list[str]) -> str:
    text = "\n".join("" if _RULE.fullmatch(line) else line for line in lines)
    text = re.sub(r"\n{3,}", "\n\n", text).strip()
    if len(text.encode()) > limits.MAX_TYPED_BYTES:
        raise Unreadable(TooMuchTyped())
    return text
