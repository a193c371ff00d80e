"""Which of the six usual complaints a statement sounds like. It only decides which one the case screen unfolds."""

import re

CUES = {
    "mail": r"never (?:got|received|saw|came|arrived)|(?:\w+n.?t|not) (?:get|got|receive|arrive)\w*"
    r"|no e?-?mails?|spam|inbox|bounc\w+|timed? ?out|stand-?in|deadline",
    "typed": r"typed?|typo|wrote|meant|misread|misunderstood|autocorrect\w*|not what i|wrong (?:room|move)",
    "card": r"must (?:have|hold)|passed|disprov\w+|cards?|lied|lying",
    "dice": r"dice|die|rigged|roll\w*|luck\w*",
    "sharing": r"shar(?:e[ds]?|ing)|collu\w+|cheat\w*|together|each other|team\w*|hands",
    "talk": r"rude\w*|insult\w*|abus\w+|offens\w+|swear\w*|swore|nasty|harass\w*"
    r"|bully\w*|call\w* (?:me|\w+self)|(?:nick)?names?|title",
}


def likely_complaint(statement: str) -> str:
    """A check's key; empty if no cue is there."""
    hits = {key: len(re.findall(rf"\b(?:{cue})\b", statement.lower())) for key, cue in CUES.items()}
    best = max(hits, key=hits.__getitem__)
    return best if hits[best] else ""
