"""When a word is a slip of the thumb for a name, and when it is just another word."""

from pathlib import Path

from rapidfuzz.distance import OSA

LONG, VERY_LONG = 6, 9  # letters in a name that can bear one wrong letter unaided, and two
# English words that the rules below would take for a name in an edition that ships here.
ORDINARY = frozenset(Path(__file__).with_name("ordinary.txt").read_text("utf-8").split())


def is_slip(word: str, name: str) -> bool:
    """Two letters swapped, or one doubled or left single: slips that seldom make another word."""
    if len(word) < 3 or len(name) < 4 or word[0] != name[0] or OSA.distance(word, name, score_cutoff=1) != 1:
        return False
    return sorted(word) == sorted(name) or _undoubled(word) == _undoubled(name)


def is_typo(word: str, name: str) -> bool:
    """Close enough to count even when it stands alone."""
    if len(name) < LONG or word[0] != name[0]:
        return is_slip(word, name)
    most = 2 if len(name) >= VERY_LONG else 1
    return OSA.distance(word, name, score_cutoff=most) <= most


def may_be_typo(word: str, name: str) -> bool:
    """Close enough to count in a sentence that is plainly about the game."""
    most = 2 if len(name) > LONG else 1
    return min(len(word), len(name)) >= 4 and word[0] == name[0] and OSA.distance(word, name, score_cutoff=most) <= most


def _undoubled(word: str) -> str:
    return "".join(letter for letter, before in zip(word, " " + word, strict=False) if letter != before)
