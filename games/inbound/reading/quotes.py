"""Separating what a person typed from the mail that they quote, which holds their hand and example orders.

Marks and frames show where a quote is. What we sent, where it is known, finds the rest of it, and answers inside it.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from games.inbound.reading import framing, limits
from games.inbound.reading.framing import LOOK_AHEAD, is_quoted
from games.inbound.reading.limits import Unreadable
from games.inbound.reading.old_mail import without_old_passages
from games.inbound.reading.own_mail import OwnMail
from games.inbound.reading.signatures import starts_signature, without_additions, without_signatures
from games.inbound.reading.wrapping import with_tails_marked
from games.mailmarks import KEY_PATTERN, MARKER, REFERENCE_LABEL
from games.messages.inbound import MixedWithQuote, TooMuchTyped
from games.words.signs import in_each_language

_GAP = r"[\s>|*_]{1,40}+"  # a space, or a wrap with its quote marks
_MARKERS, _LABELS = (
    "|".join(_GAP.join(map(re.escape, line.split())) for line in in_each_language(sign))
    for sign in ("marker", "reference")
)
MARKER_WORDS = re.compile(_MARKERS, re.IGNORECASE)
# If its label is garbled, our last line is known by its colon and its key.
REFERENCE = re.compile(rf"(?:(?:{_LABELS})\s?)?[:：][\s>|*_]{{0,40}}+({KEY_PATTERN})(?![a-z0-9@])", re.IGNORECASE)
_END = f"{REFERENCE_LABEL} KEY"
_DECORATION = " -–—―‒−─_=*~"
_RULE = re.compile(r"[-–—―─_=*~ ]*")
# Yahoo and Samsung can run the typed text and the start of the quote into one line.
_RUN_IN = re.compile(
    r"(?<=[^\s-]) ?(?=-{4,12} ?[^\W\d][^-]{5,40}-{4})"
    r"|(?<=[^\s-]) {1,2}(?=On (?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|\w{3} \d|\d)[^@]{8,200}+@.{1,100}wrote:)"
)
_LONGEST_FOOTER = 3
_FOOTER_RULE = 10  # characters, in the rule that a server draws above what it adds
_MOST_LINES = limits.MAX_TYPED_BYTES // 2 + 100  # of one letter each, and a signature
_MOST_KEPT = 4 * limits.MAX_TYPED_BYTES  # before passages of ours and signatures are taken out


def typed_text(text: str, sent: bytes = b"", sender_name: str = "") -> str:
    """`sent` is the digest of the mail that this one answers, if we have it."""
    own = OwnMail(sent) if sent else None
    lines = _without_header([own.with_english_marker(line) if own else line for line in _lines(text)])
    ends = [number for number, line in enumerate(lines) if line.endswith(_END)]
    end = max(ends, default=None)
    # A quote of another mail of ours is much like this one, and what it has besides is no answer.
    reference = REFERENCE.search(text)
    answers = own.answers(lines[: ends[0] + 1]) if own and ends and reference and own.has_key(reference[1]) else {}
    lines = with_tails_marked(lines, own, answers)
    if end is not None and lines[end] == _END:
        lines = _with_start_marked(lines, end)
    kept, cut = _read(lines)
    if cut is not None and lines[cut : cut + 1] == [_END]:
        kept, cut = _above_bare_quote(lines[:cut], kept, own)
    if cut is not None:
        kept += _answers_in_quote(lines, cut, answers)
    typed = _tidy(kept, own, sender_name)
    if not typed and cut is not None and end is not None:
        # Nothing above an unmarked quote: the person may have typed below its last line.
        typed = _tidy(_read([">", *lines[end + 1 :]])[0], own, sender_name)
    return typed


def _lines(text: str) -> Iterator[str]:
    """Stripped lines, with the first and last lines of our mail in one spelling and, unless quoted, on their own."""
    text = REFERENCE.sub(_END + "\n", MARKER_WORDS.sub(MARKER, text)).replace(_END + "\n\n", _END + "\n")
    for line in text.split("\n"):
        line = line.strip()
        if not line or is_quoted(line):
            yield line
            continue
        before, mark, after = line.partition(MARKER if MARKER in line else _END)
        if mark:
            before = before.rstrip(_DECORATION)
        if before:
            yield from (piece.strip() for piece in _RUN_IN.split(re.sub(r" {3,}", "  ", before), maxsplit=1))
        if mark:
            yield mark
        if after.endswith(_END):  # all of our mail on one line
            yield _END


def _without_header(lines: list[str]) -> list[str]:
    """Whatever its language, the block of headers just above our mail is not typed."""
    start = next((number for number, line in enumerate(lines) if MARKER in line), 0)
    first = max(0, start - 2 * LOOK_AHEAD)
    length = framing.header_length_above(lines[first:start])
    return [*lines[: start - length], framing.DIVIDER, *lines[start:]] if length else lines


def _with_start_marked(lines: list[str], end: int) -> list[str]:
    """Our last line has no `>`, so the quote runs unmarked up to it, even if it starts with one."""
    first = next((number for number in range(end) if is_quoted(lines[number])), None)
    if first is None or MARKER in lines[:first]:
        return lines
    return [*lines[:first], MARKER, *lines[first + 1 :]]


def _read(lines: list[str]) -> tuple[list[str], int | None]:
    """The typed lines, and where they stopped at a quote that has no `>` to show where it ends."""
    kept: list[str] = []
    number = unquoted = 0
    in_signature = below_quote = False
    while number < len(lines):
        line = lines[number]
        unquoted += bool(line) and not is_quoted(line)
        if unquoted > _MOST_LINES:
            raise Unreadable(TooMuchTyped())
        if not line or is_quoted(line):
            kept += [""] * (kept[-1:] != [""])
            in_signature, below_quote = in_signature and not line, below_quote or bool(line)
        elif line in (MARKER, _END):
            return kept, number
        elif frame := _frame_length(lines, number):
            number += frame
            while number < len(lines) and not lines[number]:
                number += 1
            if number == len(lines) or not is_quoted(lines[number]):
                return kept, number
            continue
        else:
            footer = below_quote and len(line) >= _FOOTER_RULE and bool(_RULE.fullmatch(line))
            in_signature = in_signature or footer or starts_signature(line)
            if not in_signature and (words := without_additions(line)) is not None:
                kept.append(words)
        number += 1
    return kept, None


def _above_bare_quote(lines: list[str], kept: list[str], own: OwnMail | None) -> tuple[list[str], int]:
    """Our last line is there, with no mark or frame above it to show where our mail begins."""
    _check_size(lines, _MOST_KEPT)
    above = own.above(lines) if own else None
    if above is not None:
        return _read(above)[0], len(above)
    if sum(map(bool, kept)) > _LONGEST_FOOTER:
        raise Unreadable(MixedWithQuote())
    return kept, len(lines)


def _answers_in_quote(lines: list[str], start: int, answers: dict[int, str]) -> Iterator[str]:
    """Those in the first mail that is quoted. Any below another frame were typed into an earlier reply."""
    for number in range(start, max(answers, default=-1) + 1):
        line = lines[number]
        if line == _END or (line and _frame_length(lines, number)):
            return
        yield without_additions(answers.get(number, "")) or ""


def _frame_length(lines: list[str], number: int) -> int:
    window = lines[number : number + LOOK_AHEAD]
    if length := framing.attribution_length(window):
        return length
    after_gap = number == 0 or bool(_RULE.fullmatch(lines[number - 1]))
    if not (framing.is_divider(window) or framing.is_header_block(window, after_gap)):
        return 0
    return 1 + len(list(takewhile(lambda line: not line or framing.is_field(line), window[1:])))


def _tidy(lines: list[str], own: OwnMail | None, sender_name: str) -> str:
    lines = ["" if _RULE.fullmatch(line) else line for line in lines]
    _check_size(lines, _MOST_KEPT)
    lines = own.without_passages(lines) if own else without_old_passages(lines)
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(without_signatures(lines, sender_name))).strip()
    _check_size([text], limits.MAX_TYPED_BYTES)
    return text


def _check_size(lines: list[str], most: int) -> None:
    if sum(len(line.encode()) for line in lines) > most:
        raise Unreadable(TooMuchTyped())
