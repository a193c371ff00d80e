"""All that the reader knows of one language, read from its folder when it is first needed."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import cycle

from rapidfuzz import process
from rapidfuzz.distance import OSA

from games.guess import features
from games.guess.classifier import Classifier
from games.orders.grammar.notation import compile_pattern, with_parts
from games.orders.lexicon import Lexicon, lexicon
from games.orders.tokens import CARDS, PLAYER, ROOM, SQUARE, SUSPECT, WEAPON

QUESTION = "question"
# What a name does in its sentence, and the mark that says so in an example.
PLAYED, SECOND_CHOICE, SHOWN, DROPPED, ASIDE = "!", "|", "+", "-", "~"
USUAL_ROLES = {"turn": PLAYED, "accuse": PLAYED, "show": SHOWN}
MEANS = frozenset(("passage", "stay", "roll"))
SELF = frozenset(("me", "myself"))
NAMES = CARDS | MEANS | SELF | {PLAYER, SQUARE}
WORD = re.compile(r"([-!|+~]?)(\w+|[?,:/.])")
SHORTEST_MENDED = 4  # letters


@dataclass(frozen=True)
class Sample:
    label: str
    words: list[str]
    marks: list[str]

    def role(self, at: int) -> str:
        word, usual = self.words[at], USUAL_ROLES.get(self.label, ASIDE)
        return self.marks[at] or (usual if word in CARDS or (usual == PLAYED and word in {SQUARE, *MEANS}) else ASIDE)


class Language:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, folded = lexicon, lexicon.folded
        self.data = tomllib.loads((lexicon.folder / "words.toml").read_text("utf-8"))
        self.ignored = frozenset(folded(self.data["ignored"]).split())
        self.alike: dict[str, str] = {
            word: folded(first) for first, rest in self.data["alike"].items() for word in folded(rest).split()
        }
        self.safe = frozenset(self.alike.get(word, word) for word in folded(self.data["safe"]).split())
        self.wishes = {wish: _compiled(folded(notation)) for wish, notation in self.data["wishes"].items()}
        self._cues: dict[str, re.Pattern[str]] = {}

    def cue(self, name: str) -> re.Pattern[str]:
        if name not in self._cues:
            self._cues[name] = _compiled(self.lexicon.folded(with_parts(self.data["cues"][name], self.data["cues"])))
        return self._cues[name]

    def without_thumbs(self, text: str) -> str:
        agrees = text[:1] in self.data["thumbs_up"].split() and not any(map(str.isalnum, text))
        return str(self.data["thumbs_up_means"]) if agrees else text

    def sound(self, word: str) -> str:
        for pattern, replacement in self.data["sounds"]:
            word = re.sub(pattern, replacement, word)
        return word

    def plain(self, word: str) -> str:
        """A word as the examples would have it: mended if it is one slip from theirs, and the first of its group."""
        if word[0].isdigit():
            return "9"
        if word not in self.known and len(word) >= SHORTEST_MENDED:
            word = re.sub(r"(.)\1\1+", r"\1", word)
            near = process.extractOne(word, self._by_initial.get(word[0], ()), scorer=OSA.distance, score_cutoff=1)
            word = near[0] if near else word
        return self.alike.get(word, word)

    @cached_property
    def known(self) -> frozenset[str]:
        cues = re.findall(r"\w+", self.lexicon.folded(" ".join(self.data["cues"].values())))
        return frozenset((*self._counts, *self.alike, *self.alike.values(), *self.ignored, *cues, *self.lexicon.words))

    @cached_property
    def common(self) -> frozenset[str]:
        return frozenset(word for word, count in self._counts.items() if count > 1)

    @cached_property
    def purposes_in_play(self) -> Classifier:
        return self._purposes("play")

    @cached_property
    def purposes_in_lobby(self) -> Classifier:
        return self._purposes("lobby")

    @cached_property
    def topics(self) -> Classifier:
        return Classifier([(features.of_sentence(s.words, self.common), s.label) for s in self._samples["questions"]])

    @cached_property
    def club_purposes(self) -> Classifier:
        return Classifier([(features.of_sentence(s.words, self.common), s.label) for s in self._samples["clubs"]])

    @cached_property
    def roles(self) -> Classifier:
        samples = (sample for file in self._samples.values() for sample in file)
        return Classifier(
            [(features.of_name(s.words, at), s.role(at)) for s in samples for at, w in enumerate(s.words) if w in NAMES]
        )

    def _purposes(self, file: str) -> Classifier:
        labelled = [(sample.words, sample.label) for sample in (*self._samples[file], *self._samples["anywhere"])]
        labelled += [([*s.words, *"?" * (n % 2)], QUESTION) for n, s in enumerate(self._samples["questions"])]
        return Classifier([(features.of_sentence(words, self.common), label) for words, label in labelled])

    @cached_property
    def _samples(self) -> dict[str, list[Sample]]:
        return {
            file.stem: list(self._read(file.read_text("utf-8").splitlines()))
            for file in sorted(self.lexicon.folder.glob("*.txt"))
        }

    def _read(self, lines: Iterable[str]) -> Iterator[Sample]:
        label, any_card = "", cycle((SUSPECT, WEAPON, ROOM))
        for line in lines:
            if line.startswith("["):
                label = line.strip("[]")
            elif line and not line.startswith("#"):
                found = [pair for pair in WORD.findall(self.lexicon.folded(line)) if pair[1] not in self.ignored]
                words = [
                    next(any_card) if word == features.ANY_CARD else self.alike.get(word, word) for _, word in found
                ]
                yield Sample(label, words, [mark for mark, _ in found])

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(word for samples in self._samples.values() for sample in samples for word in sample.words)

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        """Commonest first, which settles a tie."""
        words: dict[str, list[str]] = {}
        for word in sorted(self.known, key=lambda word: (-self._counts[self.alike.get(word) or word], word)):
            words.setdefault(word[0], []).append(word)
        return words


def _compiled(notation: str) -> re.Pattern[str]:
    return re.compile(f"(?<![^ ])(?:{compile_pattern(notation).pattern})")


@cache
def language(code: str) -> Language:
    return Language(lexicon(code))
