"""What the classifiers see of a sentence. Names come as their class, so nothing learned depends on an edition."""

from collections.abc import Container, Sequence
from itertools import pairwise
from sys import intern

from games.orders.tokens import CARDS, PLAYER

ANY_CARD, STEM, NEAR = "C", 5, 5
PAUSES = frozenset(',:/."')


def of_sentence(words: Sequence[str], common: Container[str]) -> list[str]:
    """`common` has the words of more than one example. The others teach what a strange word is worth."""
    said = [word for word in words if word not in PAUSES]
    plain = [ANY_CARD if word in CARDS else word[:STEM] for word in said if word != "?"]
    kinds = "".join(sorted(CARDS.intersection(said)))
    strange = sum(word not in common for word in said)
    features = [f"kinds {kinds}", f"long {min(len(plain) // 2, 4)}", f"strange {4 * strange // (len(said) + 1)}"]
    features += (*said, *(f"{word}-" for word in plain))
    features += (f"{a} {b}" for a, b in pairwise(("^", *plain, "$")))
    features += (f"{a} _ {b}" for a, b in zip(("^", *plain), plain[1:], strict=False))
    return list(dict.fromkeys(map(intern, features)))  # the classifiers share most of them


def of_name(words: Sequence[str], at: int) -> list[str]:
    """The surroundings of one name, which say whether it is played, shown, ruled out or only spoken of."""
    kind = words[at]
    sort = ANY_CARD if kind in CARDS else kind
    before, after = words[max(at - 12, 0) : at][::-1], words[at + 1 : at + 13]
    left, right = ([ANY_CARD if w in CARDS else w[:STEM] for w in side] + ["|"] * 3 for side in (before, after))
    verb = next(word for word in left if word not in (ANY_CARD, PLAYER, *PAUSES))
    features = [
        kind,
        f"{kind} among {''.join(sorted(CARDS.intersection((*before[:NEAR], *after[:NEAR]))))}",
        f"{sort} twice {kind in before} {kind in after}",
        f"{kind} after {left[0]}",
        f"{kind} before {right[0]}",
        f"{sort} after {left[0]}",
        f"{sort} after {left[1]} {left[0]}",
        f"{sort} after {left[2]} {left[1]} {left[0]}",
        f"{sort} before {right[0]}",
        f"{sort} before {right[0]} {right[1]}",
        f"{sort} between {left[0]} {right[0]}",
        f"{sort} under {verb}",
        *(f"{sort} just left {word}" for word in left[:3]),
        *(f"{sort} left {word}" for word in left[: NEAR + 2]),
        *(f"{sort} right {word}" for word in right[:NEAR]),
    ]
    if kind in after:  # "the rope, no wait, the knife"
        features += (f"then {word}" for word in right[: after.index(kind)][:NEAR])
    if kind in before:
        features += (f"since {word}" for word in left[: before.index(kind)][:NEAR])
    return list(dict.fromkeys(features))
