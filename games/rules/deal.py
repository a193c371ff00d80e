"""The deal: every secret of a game, drawn from its seed."""

from collections.abc import Iterable

import msgspec

from games.rules import chance
from games.rules.cards import Edition, Triple
from games.rules.options import Options
from games.rules.setup import Setup, sizes_for
from games.rules.setup_check import check_setup


class Deal(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Stored as it came out, so that a game never depends on today's way of dealing."""

    seed: str
    envelope: Triple
    hands: dict[str, tuple[str, ...]]  # the seats in playing order, then any dummy
    face_up: tuple[str, ...] = ()
    tokens: dict[str, str]
    weapons: dict[str, str]
    setup: Setup | None = None

    def dice(self, turn: int, count: int) -> tuple[int, ...]:
        arranged = self.setup.dice if self.setup else ()
        return arranged[turn - 1] if turn <= len(arranged) else chance.dice_of_turn(self.seed, turn, count)


def deal(edition: Edition, options: Options, seats: Iterable[str], seed: str, setup: Setup | None = None) -> Deal:
    seats = tuple(seats)
    sizes, fixed = sizes_for(edition, options, seats), setup or Setup()
    if setup is not None:
        check_setup(setup, edition, options, seats)
    seed = fixed.seed or seed
    placed = {*fixed.face_up, *(card for hand in fixed.hands.values() for card in hand)}
    suspect, weapon, room = (
        next((c for c in fixed.envelope if c in deck), None) or chance.shuffled(seed, "envelope", {*deck} - placed)[0]
        for deck in edition.decks.values()
    )
    pack = chance.shuffled(seed, "deal", {*edition.cards} - placed - {suspect, weapon, room})
    hands = {holder: list(fixed.hands.get(holder, ())) for holder in sizes}
    for _ in range(max(sizes.values())):
        for holder, hand in hands.items():
            if len(hand) < sizes[holder]:
                hand.append(pack.pop(0))
    rooms = iter(chance.shuffled(seed, "weapons", {*edition.rooms} - {*fixed.weapons.values()}))
    return Deal(
        seed=seed,
        envelope=(suspect, weapon, room),
        hands={holder: edition.in_order(hand) for holder, hand in hands.items()},
        face_up=edition.in_order((*fixed.face_up, *pack)),
        tokens={**edition.starts, **fixed.tokens},
        weapons={w: fixed.weapons.get(w) or next(rooms) for w in edition.weapons},
        setup=setup,
    )
