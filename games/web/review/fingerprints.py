"""Compare a fingerprint that someone pasted from their first mail with the game's seed."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules.view import SeatView

LONGEST = 400
_HASH = re.compile(r"(?<![0-9a-f])[0-9a-f]{64}(?![0-9a-f])")


class Comparison(NamedTuple):
    tone: str  # a notice's class
    words: str


def compare(view: SeatView, pasted: str) -> Comparison:
    """It may come with its label, or folded and quoted by a mail program."""
    assert view.solution
    if len(pasted) > LONGEST:
        return Comparison("warning", _("That is too long. Paste the fingerprint alone."))
    found = {*_HASH.findall(pasted.lower())} or {*_HASH.findall(re.sub(r"[\s>\u200b\xad]", "", pasted.lower()))}
    if view.fingerprint in found:
        return Comparison("success", _("It matches. The deal and the dice were fixed before the first turn."))
    if found == {view.solution.seed}:
        return Comparison("warning", _("That is the seed, from the last mail. The fingerprint is in the first one."))
    if found:
        return Comparison(
            "error",
            _("It does not match. If it is from this game's first mail, the seed has changed since it was sent."),
        )
    return Comparison("warning", _("A fingerprint is 64 digits and letters from a to f. Copy the whole of it."))
