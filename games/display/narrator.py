"""Who puts each thing that happened into words: plainly, or as a story."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any

from games.display.plain import PLAIN
from games.rules.cards import VICTIM
from games.rules.story import Story, story_of
from games.rules.story_check import BEATS, PLACEHOLDER, STYLES, WITH_DICE
from games.rules.view import SeatView
from games.rules.voice import Voice
from games.words import gettext as _


def throw(dice: tuple[int, ...]) -> str:
    """As it follows "rolled": "a 4", "9 (4 + 5)"."""
    return _("a {face}").format(face=dice[0]) if len(dice) == 1 else f"{sum(dice)} ({' + '.join(map(str, dice))})"


class Narrator:
    """Gives the plain facts."""

    def __init__(self, view: SeatView, names: Mapping[str, str]) -> None:
        self.voice = Voice(view, names)

    def choose(self, beat: str, facts: Mapping[str, Any]) -> str:
        """The template for a beat, or "" to pass it over. It is called for all that happened, told or not."""
        sentences = PLAIN.get(f"{beat}_without_dice" if facts.get("dice") == () else beat, ("",))
        return sentences[0 if facts.get("who") == self.voice.reader else -1]

    def fill(self, beat: str, template: str, facts: Mapping[str, Any]) -> str:
        return self.voice.fill(_(template), **facts, throw=facts.get("dice") and throw(facts["dice"]))

    def say(self, beat: str, **facts: object) -> str:
        return self.fill(beat, self.choose(beat, facts), facts)


class Storyteller(Narrator):
    """Deals each beat's lines like a shuffled pack, and passes over any that would repeat a sentence.

    The shuffle comes from the game's fingerprint, which is public. No choice looks at a card that was shown.
    """

    def __init__(self, view: SeatView, names: Mapping[str, str], story: Story) -> None:
        super().__init__(view, names)
        self.story, self.fingerprint = story, view.fingerprint
        self.dealt: Counter[object] = Counter()  # how far each pack has been dealt
        self.said: set[tuple[object, ...]] = set()

    def choose(self, beat: str, facts: Mapping[str, Any]) -> str:
        if beat not in BEATS:
            return super().choose(beat, facts)
        if facts.get("who") == self.voice.reader and beat in self.story.you:
            return self._deal(beat, self.story.you[beat], facts)
        kind = BEATS[beat].card
        card = kind and facts.get(kind, facts.get("who"))
        if card and (own := self.story.cards[card].get(beat)):
            # A card's own lines take turns with the common ones, and each is used once.
            nth, common = divmod(self.dealt[beat, card], 2)
            self.dealt[beat, card] += 1
            if not common and nth < len(own):
                return _shuffled(own, self.fingerprint)[nth]
        return self._deal(beat, self.story.lines[beat], facts)

    def _deal(self, beat: str, lines: tuple[str, ...], facts: Mapping[str, Any]) -> str:
        pack, start = _shuffled(lines, self.fingerprint), self.dealt[beat]
        total = sum(facts.get("dice", ()))
        for at in range(start, start + len(pack)):
            line = pack[at % len(pack)]
            sentence = (line, total, *map(facts.get, _public_fields(line)))
            if sentence not in self.said:
                break
        else:
            at = start
        self.said.add(sentence)
        self.dealt[beat] = at + 1
        return pack[at % len(pack)]

    def fill(self, beat: str, template: str, facts: Mapping[str, Any]) -> str:
        if beat not in BEATS:
            return super().fill(beat, template, facts)
        total = sum(facts.get("dice", ()))
        thrown = self.story.throws[total - 1] if total else ""
        if passed := facts.get("passed"):  # "you and Ben", not "Ben and you"
            facts = {**facts, "passed": sorted(passed, key=lambda seat: seat != self.voice.reader)}
        return self.voice.fill(_styled(template, bool(total)), **facts, throw=thrown, victim=VICTIM)


def narrator_for(view: SeatView, names: Mapping[str, str]) -> Narrator:
    story = story_of(view.edition) if view.options.story else None
    return Storyteller(view, names, story) if story else Narrator(view, names)


@lru_cache(maxsize=2048)
def _shuffled(lines: tuple[str, ...], fingerprint: str) -> Sequence[str]:
    return Random(fingerprint + lines[0]).sample(lines, len(lines))


@lru_cache(maxsize=2048)
def _public_fields(line: str) -> tuple[str, ...]:
    return tuple(name for name, _style in PLACEHOLDER.findall(line) if name != "card")


@lru_cache(maxsize=2048)
def _styled(line: str, dice: bool) -> str:
    line = WITH_DICE.sub(r"\1" if dice else "", line)
    return PLACEHOLDER.sub(lambda field: f"{{{field[1]}:{field[2] or STYLES.get(field[1], '')}}}", line)
