"""Reading a set-up file, and whether a set-up can be dealt."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from games.rules.card_names import fold, spellings
from games.rules.cards import DUMMY, Edition
from games.rules.files import Fault, judging, misshapen, quoted, read_text
from games.rules.movement import movement_of
from games.rules.options import Options
from games.rules.setup import Setup, sizes_for

T = TypeVar("T")


def read_setup(path: Path | str, edition: Edition, options: Options, seats: Iterable[str]) -> Setup:
    """The file's set-up, in ids. Raises SetupError with the file, the place and the cause."""
    sizes = sizes_for(edition, options, seats)
    with judging(Path(path).name):
        text = read_text(Path(path))
        try:
            written = json.loads(text, object_pairs_hook=_without_repeats)
        except json.JSONDecodeError as error:
            raise Fault(f"line {error.lineno}, column {error.colno}", f"this is not valid JSON ({error.msg})") from None
        except ValueError:
            raise Fault("", "a number is too long") from None
        setup = _in_ids(written, edition)
        _check(setup, edition, options, sizes)
        return setup


def check_setup(setup: Setup, edition: Edition, options: Options, seats: Iterable[str]) -> None:
    """Raise SetupError unless these seats can be dealt this set-up, which is in ids."""
    sizes = sizes_for(edition, options, seats)
    with judging("The set-up"):
        _check(setup, edition, options, sizes)


def _without_repeats(pairs: Iterable[tuple[str, T]], place: str = "") -> dict[str, T]:
    found: dict[str, T] = {}
    for key, value in pairs:
        if key in found:
            raise Fault(place, f"{quoted(key)} is given twice")
        found[key] = value
    return found


def _shaped(value: object, shape: type[T], place: str) -> T:
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        raise misshapen(error, place) from None
    except UnicodeError:
        raise Fault(place, "half of a \\u escape is missing") from None


def _in_ids(written: object, edition: Edition) -> Setup:
    """Names become ids. Whatever is no name stays as it was written, for the check to quote."""
    known = {spelling: card.id for card in edition.cards.values() for spelling in spellings(card)} | {DUMMY: DUMMY}
    keys = _shaped(written, dict[str, Any], "")
    file = _without_repeats((fold(key).replace(" ", "_"), value) for key, value in keys.items() if value is not None)
    if unknown := [key for key in file if key not in Setup.__struct_fields__]:
        raise Fault("", f"unknown key {quoted(unknown[0])}. Choose from: {', '.join(Setup.__struct_fields__)}")

    def named(name: str) -> str:
        folded = fold(name)
        square = folded.replace(" ", "").upper()
        return (
            known.get(folded)
            or known.get(folded.removeprefix("the "))
            or (square in edition.board.cells and square)
            or name
        )

    def cards(value: object, place: str) -> tuple[str, ...]:
        return tuple(map(named, _shaped(value, list[str], place)))

    def entries(key: str) -> Iterable[tuple[str, object]]:
        pairs = _shaped(file.get(key, {}), dict[str, Any], key).items()
        return _without_repeats(((named(name), value) for name, value in pairs), key).items()

    def places(key: str) -> dict[str, str]:
        return {piece: named(_shaped(place, str, f"{key}, {piece}")) for piece, place in entries(key)}

    order = {card: at for at, card in enumerate(edition.cards)}
    dice = _shaped(file.get("dice", []), list[list[int] | int], "dice")
    return Setup(
        envelope=tuple(sorted(cards(file.get("envelope", []), "envelope"), key=lambda card: order.get(card, 0))),
        hands={holder: cards(hand, f"hands, {holder}") for holder, hand in entries("hands")},
        face_up=cards(file.get("face_up", []), "face_up"),
        tokens=places("tokens"),
        weapons=places("weapons"),
        dice=tuple((roll,) if isinstance(roll, int) else tuple(roll) for roll in dice),
        seed=_shaped(file["seed"], str, "seed").strip().lower() if "seed" in file else None,
    )


def _check(setup: Setup, edition: Edition, options: Options, sizes: Mapping[str, int]) -> None:
    _check_cards(setup, edition)
    _check_hands(setup, edition, options, sizes)
    _check_pieces(setup, edition)
    _check_dice(setup, options)
    if setup.seed is not None and not re.fullmatch(r"[0-9a-fA-F]{64}", setup.seed):
        raise Fault("seed", "it must be 64 hex digits, 0-9 and a-f")


def _require(place: str, name: str, what: str, choices: Iterable[str]) -> None:
    if name not in choices:
        raise Fault(place, f"{quoted(name)} is not {what}. Choose from: {', '.join(choices)}")


def _check_cards(setup: Setup, edition: Edition) -> None:
    piles = {"envelope": setup.envelope, "face_up": setup.face_up}
    piles |= {f"hands, {holder}": hand for holder, hand in setup.hands.items()}
    dealt: dict[str, str] = {}
    for place, cards in piles.items():
        for card in cards:
            _require(place, card, "a card of this edition", edition.cards)
            if card in dealt:
                raise Fault(place, f"{card} is dealt twice (also in {dealt[card]})")
            dealt[card] = place
    for kind, deck in edition.decks.items():
        sealed = [card for card in setup.envelope if card in deck]
        if len(sealed) > 1:
            raise Fault("envelope", f"it holds one {kind}, not {' and '.join(sealed)}")
        if not sealed and all(card in dealt for card in deck):
            raise Fault("hands", f"every {kind} is dealt, so none is left for the envelope")


def _check_hands(setup: Setup, edition: Edition, options: Options, sizes: Mapping[str, int]) -> None:
    for holder, hand in setup.hands.items():
        _require("hands", holder, "playing", sizes)
        if len(hand) > sizes[holder]:
            raise Fault(f"hands, {holder}", f"this hand holds {sizes[holder]} cards, not {len(hand)}")
    if setup.face_up and options.leftovers != "face_up":
        raise Fault("face_up", "cards lie face up only with the option leftovers=face_up")
    if len(setup.face_up) > (spare := len(edition.cards) - 3 - sum(sizes.values())):
        raise Fault("face_up", f"with these seats {spare} cards are left over, not {len(setup.face_up)}")


def _check_pieces(setup: Setup, edition: Edition) -> None:
    standing = {start: suspect for suspect, start in edition.starts.items() if suspect not in setup.tokens}
    for suspect, place in setup.tokens.items():
        _require("tokens", suspect, "a suspect", edition.suspects)
        if place not in edition.board.neighbours:
            raise Fault(f"tokens, {suspect}", f"{quoted(place)} is neither a room nor a corridor square")
        if place in edition.board.squares and standing.setdefault(place, suspect) != suspect:
            raise Fault(f"tokens, {suspect}", f"{standing[place]} is on {place} too, and a square holds one token")
    for weapon, room in setup.weapons.items():
        _require("weapons", weapon, "a weapon", edition.weapons)
        _require(f"weapons, {weapon}", room, "a room", edition.rooms)


def _check_dice(setup: Setup, options: Options) -> None:
    count = movement_of(options).dice
    if setup.dice and not count:
        raise Fault("dice", f"movement={options.movement} is played without dice")
    for turn, roll in enumerate(setup.dice, 1):
        if len(roll) != count:
            wanted = f"{count} {'die' if count == 1 else 'dice'} a turn, such as {[3] * count}"
            raise Fault(f"dice, turn {turn}", f"movement={options.movement} throws {wanted}, not {len(roll)}")
        if wrong := [die for die in roll if not 1 <= die <= 6]:
            raise Fault(f"dice, turn {turn}", f"a die shows 1 to 6, not {quoted(wrong[0])}")
