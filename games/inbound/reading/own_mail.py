"""Our own words in a reply, found by comparing it with what we sent. Wrapping and quote marks make no difference."""

from collections.abc import Iterator
from itertools import accumulate, islice

from games.inbound.reading.framing import is_quoted
from games.mailmarks import MARKER
from games.sent_text import SentPart, code_of, parts_of, words_in

_SHINGLE = 3  # words
_SHORTEST_PASSAGE = 6
_CONTEXT = 6  # the most words on each side of an answer that must be ours
_LONGEST_ANSWER = 12  # lines
_MOST_LINES, _MOST_WORDS = 1000, 400  # that are compared, and in each; no mail of ours comes near
_LONGEST_MARKER = 200
_LINK_SIGNS = frozenset("%/=&>")


class OwnMail:
    def __init__(self, digest: bytes) -> None:
        self.text, self.html, self.captions = parts_of(digest)
        self._places: dict[str, list[tuple[SentPart, int]]] = {}
        for part in (self.text, self.html):
            for at in range(len(part.codes) - _SHINGLE + 1):
                self._places.setdefault(part.codes[at : at + _SHINGLE], []).append((part, at))

    def with_english_marker(self, line: str) -> str:
        """Our first line is the marker, in whatever language the mail was."""
        marker = self.text.codes[: min(self.text.starts - {0}, default=0)]
        if len(line) > _LONGEST_MARKER or not marker or _codes(line) != marker:
            return line
        return f"> {MARKER}" if is_quoted(line) else MARKER

    def continues(self, before: str, line: str) -> bool:
        """Whether `line` is what came next in our mail."""
        joined = _codes(before)[-_SHINGLE:] + (own := _codes(line))
        return bool(own) and len(joined) > _SHINGLE and (joined in self.text.codes or joined in self.html.codes)

    def _has_line(self, line: str) -> bool:
        codes = _codes(line)
        return len(codes) >= _SHINGLE and (codes in self.text.codes or codes in self.html.codes)

    def has_key(self, key: str) -> bool:
        return self.captions.codes.endswith(code_of(key.lower()))

    def answers(self, lines: list[str]) -> dict[int, str]:
        """What was typed into our mail, by line. Only that counts which has our words, unbroken, on both sides.

        If much else differs too, there is no telling a person's words from a program's, and nothing counts.
        """
        numbers = list(islice((number for number, line in enumerate(lines) if words_in(line)), _MOST_LINES))
        coded = [_codes(lines[number]) for number in numbers]
        sent = self._part_quoted("".join(coded))
        found: dict[int, str] = {}
        known: list[bool] = []  # for each other line, from our first on
        before, at = "", 0
        while at < len(coded):
            place = _insertion(sent, before, coded[at : at + _LONGEST_ANSWER + _SHINGLE])
            kept, length = place or (len(coded[at]), 1)
            if place:
                typed = {number: lines[number] for number in numbers[at : at + length]}
                if kept:
                    typed[numbers[at]] = _after_word(lines[numbers[at]], kept)
                if self._is_a_persons([lines[number] for number in typed], [*typed.values()], kept):
                    found |= typed
            elif known or coded[at] in sent:
                known.append(coded[at] in sent)
            before, at = (before + coded[at][:kept])[-_CONTEXT:], at + length
            sent = sent[max(0, sent.find(before)) :]  # what is behind us must not match again, by chance
        return found if known.count(False) <= 1 + len(known) // 10 else {}

    def _part_quoted(self, codes: str) -> str:
        """The parts differ, and what only one has must not look like something typed into the other."""
        hits = [self._places.get(codes[at : at + _SHINGLE], ()) for at in range(len(codes))]
        text, html = (sum(any(of is part for of, _ in hit) for hit in hits) for part in (self.text, self.html))
        return (self.text if text > html else self.html).codes

    def _is_a_persons(self, lines: list[str], typed: list[str], kept: int) -> bool:
        """Not a picture's caption or our preview, nor the rest of a wrapped link."""
        words = " ".join(typed).strip()
        link = " " not in words and not _LINK_SIGNS.isdisjoint(words)
        place = self.captions.codes.find(codes := _codes(words))
        caption = place >= 0 and {place, place + len(codes)} <= self.captions.starts
        quoted = any(map(is_quoted, lines[1:] if kept and not typed[0] else lines))
        return not (link or caption or quoted)

    def without_passages(self, lines: list[str]) -> list[str]:
        text = "\n".join(lines)
        for start, end in reversed(list(self._spans(lines))):
            text = f"{text[:start].rstrip(' ')}\n\n{text[end:]}"
        return text.split("\n")

    def above(self, lines: list[str]) -> list[str] | None:
        """What comes before the first passage of ours. None if there is none."""
        first = next(self._spans(lines), None)
        if not first:
            return None
        above = "\n".join(lines)[: first[0]].removesuffix("\n").split("\n")
        while above and self._has_line(above[-1]):  # the program has parted it from the rest
            above.pop()
        return above

    def _spans(self, lines: list[str]) -> Iterator[tuple[int, int]]:
        """Where each passage is in the lines, once they are joined."""
        offsets = [0, *accumulate(len(line) + 1 for line in lines)]
        words = [(number, word) for number, line in enumerate(lines) for word in words_in(line)]
        codes = "".join(code_of(word[0]) for _, word in words)
        breaks = {0, *accumulate(len(words_in(line)) for line in lines)}
        for start, end in self._passages(codes, breaks):
            (first, opening), (last, _) = words[start], words[end - 1]
            yield (
                offsets[first] + (0 if start in breaks else opening.start()),
                offsets[last + 1] - 1 if end in breaks else offsets[last] + words[end][1].start(),
            )

    def _passages(self, codes: str, breaks: set[int]) -> Iterator[tuple[int, int]]:
        """Stretches that take in a whole line of ours, and more. One line alone was copied on purpose."""
        at = 0
        while at < len(codes):
            places = self._places.get(codes[at : at + _SHINGLE], [])[:_CONTEXT]
            if not places:
                at += 1
                continue
            part, place = max(places, key=lambda where: _in_common(codes, at, *where))
            length = _in_common(codes, at, part, place)
            # A line of theirs may begin or end with the same few words by chance.
            edges = [step for step in range(length + 1) if at + step in breaks or place + step in part.starts]
            ours = [step for step in edges if place + step in part.starts]
            if len(ours) > 1 and (len(ours) > 2 or (edges[0], edges[-1]) != (ours[0], ours[-1])):
                start, end = at + edges[0], at + edges[-1]
                if end - start >= _SHORTEST_PASSAGE and not self._is_in_one_line(codes[start:end]):
                    yield start, end
                    at = end
                    continue
            at += max(1, length - _SHORTEST_PASSAGE)

    def _is_in_one_line(self, codes: str) -> bool:
        place = self.text.codes.find(codes)
        return place >= 0 and self.text.starts.isdisjoint(range(place + 1, place + len(codes)))


def _codes(line: str) -> str:
    return "".join(code_of(word[0]) for word in words_in(line)[:_MOST_WORDS])


def _after_word(line: str, count: int) -> str:
    words = words_in(line)
    return line[words[count].start() :] if count < len(words) else ""


def _in_common(codes: str, at: int, part: SentPart, place: int) -> int:
    length, most = 0, min(len(codes) - at, len(part.codes) - place)
    while length < most and codes[at + length] == part.codes[place + length]:
        length += 1
    return length


def _insertion(sent: str, before: str, coded: list[str]) -> tuple[int, int] | None:
    """If something was typed from the first of these lines on: how many of its words are ours, and how many lines."""
    if before + coded[0] + _opening(coded[1:]) in sent:
        return None
    for kept in range(len(coded[0]) + 1):
        ours = before + coded[0][:kept]
        if ours not in sent:
            break
        for length in range(1, min(len(coded), _LONGEST_ANSWER + 1)):
            typed = "".join(coded[:length])[kept:]
            if typed and len(ours) >= _SHINGLE and ours + _opening(coded[length:]) in sent:
                return kept, length
    return None


def _opening(coded: list[str]) -> str:
    """The first words, from as few lines as will do, since another answer may follow."""
    words = ""
    for line in coded:
        words += line
        if len(words) >= _SHINGLE:
            break
    return words[:_CONTEXT]
