"""The deal and the dice, as a keyed hash of the game's seed. docs/fairness.md gives the derivation."""

import hashlib
import hmac
from collections.abc import Iterable


def draw(seed: str, label: str) -> int:
    return int.from_bytes(hmac.digest(bytes.fromhex(seed), label.encode(), "sha256"))


def shuffled(seed: str, purpose: str, things: Iterable[str]) -> list[str]:
    return sorted(things, key=lambda thing: draw(seed, f"{purpose}:{thing}"))


def dice_of_turn(seed: str, turn: int, count: int) -> tuple[int, ...]:
    return tuple(1 + draw(seed, f"die:{turn}:{die}") % 6 for die in range(1, count + 1))


def fingerprint(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()
