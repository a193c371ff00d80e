"""The reasoning that a person could do with a pencil. Every finding keeps the rule that gave it."""

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

from games.deduction.clues import ENVELOPE, Clues, Finding, Group, Rule, decks_of


class Contradiction(Exception):
    """No deal fits. Only a supposition can cause this: the clues of a real game always fit its deal."""


class Gap(NamedTuple):
    """What is still unknown of one holder's cards."""

    holder: str
    slots: int
    may: int  # the cards that could fill them
    needs: tuple[int, ...]  # at least one card of each


class Ledger:
    def __init__(self, clues: Clues) -> None:
        self.clues = clues
        self.deck = sum(decks_of(clues.edition))
        self.has = dict.fromkeys(clues.sizes, 0)
        self.open = dict.fromkeys(clues.sizes, self.deck)  # neither known to be held, nor known not to be
        self.findings: list[Finding] = []
        for finding in clues.findings:
            self.note(*finding)
        self._strike_placed()

    def may(self, holder: str) -> int:
        return self.has[holder] | self.open[holder]

    def note(self, holder: str, cards: int, has: bool, rule: Rule, group: Group | None = None) -> None:
        if cards := cards & self.open[holder]:
            self.open[holder] ^= cards
            if has:
                self.has[holder] |= cards
            self.findings.append(Finding(holder, cards, has, rule, group))

    def supposing(self, holder: str, cards: int, has: bool) -> "Ledger":
        """A reasoned copy with one more finding. Raises Contradiction."""
        other = copy(self)
        other.has, other.open, other.findings = dict(self.has), dict(self.open), []
        other.note(holder, cards, has, "counted")
        return other.reason()

    def reason(self) -> "Ledger":
        """Apply every rule until none finds more, the simplest first so that reasons stay short."""
        rules = (self._strike_placed, self._use_groups, self._use_envelope, self._use_sizes, self._use_spoken_for)
        while True:
            known = len(self.findings)
            for rule in rules:
                rule()
                if len(self.findings) > known:
                    break
            else:
                return self

    def open_groups(self) -> list[Group]:
        """The disproofs that no known card explains."""
        return [group for group in self.clues.groups if not group.cards & self.has[group.holder]]

    def gaps(self) -> tuple[Gap, ...]:
        needs: dict[str, list[int]] = {holder: [] for holder in self.has}
        for group in self.clues.groups:
            needs[group.holder].append(group.cards)
        # The envelope is one more hand: a card of each kind, and a card outside each wrong accusation.
        needs[ENVELOPE] += decks_of(self.clues.edition)
        needs[ENVELOPE] += [~cards for cards in self.clues.wrong if cards & self.may(ENVELOPE) == cards]
        return tuple(
            Gap(
                holder, self._slots(holder), may, _strictest(n & may for n in needs[holder] if not n & self.has[holder])
            )
            for holder, may in self.open.items()
            if may
        )

    def _slots(self, holder: str) -> int:
        return self.clues.sizes[holder] - self.has[holder].bit_count()

    def _strike_placed(self) -> None:
        placed = 0
        for cards in self.has.values():
            if placed & cards:
                raise Contradiction
            placed |= cards
        for holder, cards in self.open.items():
            if cards & placed:
                self.note(holder, placed, False, "elsewhere")

    def _use_groups(self) -> None:
        for group in self.clues.groups:
            if not group.cards & self.has[group.holder]:
                left = group.cards & self.open[group.holder]
                if not left:
                    raise Contradiction
                if left.bit_count() == 1:
                    self.note(group.holder, left, True, "last_of_group", group)

    def _use_envelope(self) -> None:
        for deck in decks_of(self.clues.edition):
            inside, left = deck & self.has[ENVELOPE], deck & self.open[ENVELOPE]
            if inside.bit_count() > 1 or not inside | left:
                raise Contradiction
            if inside:
                self.note(ENVELOPE, left, False, "kind_settled")
            elif left.bit_count() == 1:
                self.note(ENVELOPE, left, True, "last_of_kind")
        for cards in self.clues.wrong:
            rest = cards & ~self.has[ENVELOPE]
            if not rest:
                raise Contradiction
            if rest.bit_count() == 1:
                self.note(ENVELOPE, rest, False, "wrong_accusation")

    def _use_sizes(self) -> None:
        once = twice = 0
        for holder in self.has:
            cards = self.may(holder)
            twice |= once & cards
            once |= cards
        if once != self.deck:
            raise Contradiction
        for holder, cards in self.open.items():
            slots, left = self._slots(holder), cards.bit_count()
            if not 0 <= slots <= left:
                raise Contradiction
            if cards & ~twice:
                self.note(holder, ~twice, True, "nobody_else")
            elif left and not slots:
                self.note(holder, cards, False, "full")
            elif left and left == slots:
                self.note(holder, cards, True, "needs_all")

    def _use_spoken_for(self) -> None:
        """Groups that share no card take a slot each. If they take every slot, there is no room for other cards."""
        groups: dict[str, list[int]] = {}
        for group in self.open_groups():
            groups.setdefault(group.holder, []).append(group.cards & self.open[group.holder])
        for holder, needs in groups.items():
            slots = self._slots(holder)
            for first in needs if len(needs) >= slots else ():
                taken, count = first, 1
                for cards in needs:
                    if not cards & taken:
                        taken, count = taken | cards, count + 1
                if count > slots:
                    raise Contradiction
                if count == slots:
                    self.note(holder, ~taken, False, "spoken_for")


def _strictest(needs: Iterable[int]) -> tuple[int, ...]:
    """Without the needs that meeting another would meet anyway."""
    kept: list[int] = []
    for cards in sorted(needs, key=int.bit_count):
        if all(other & ~cards for other in kept):
            kept.append(cards)
    return tuple(kept)
