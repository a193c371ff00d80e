"""An arranged game: whatever a set-up file fixes instead of the seed."""

from collections.abc import Iterable, Mapping

import msgspec

from games.rules.cards import DUMMY, Edition
from games.rules.options import Options, check_table
from games.rules.refusal import SetupError


class Setup(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    envelope: tuple[str, ...] = ()
    hands: dict[str, tuple[str, ...]] = {}
    face_up: tuple[str, ...] = ()
    tokens: dict[str, str] = {}
    weapons: dict[str, str] = {}
    dice: tuple[tuple[int, ...], ...] = ()  # of turns 1, 2, ...
    seed: str | None = None


def hand_sizes(cards: int, holders: tuple[str, ...], face_up: bool) -> Mapping[str, int]:
    each, extra = divmod(cards, len(holders))
    return {holder: each + (at < extra and not face_up) for at, holder in enumerate(holders)}


def sizes_for(edition: Edition, options: Options, seats: Iterable[str]) -> Mapping[str, int]:
    """How many cards each hand gets. Raises SetupError if these seats cannot play this way."""
    seats = tuple(seats)
    holders = tuple(suspect for suspect in edition.suspects if suspect in seats)
    if len(holders) != len(seats):
        raise SetupError(f"Each seat needs a suspect of its own, from: {', '.join(edition.suspects)}.")
    check_table(edition, options, len(seats))
    holders += (DUMMY,) * (len(holders) == 2 and options.two_player == "dummy")
    return hand_sizes(len(edition.cards) - 3, holders, options.leftovers == "face_up")
