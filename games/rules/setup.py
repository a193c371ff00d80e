"""An arranged game: whatever a set-up file fixes instead of the seed."""

from collections.abc import Mapping

import msgspec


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
