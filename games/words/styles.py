"""Which styles a translation may give to a placeholder, by the style that the English gives it."""

import re

from games.words.folders import Names, names_in

JOINT = re.compile(r" ?\b(or|commas)$")
AGREEING = re.compile(r"[^|]*(\|[^|]*){2,3}")


def may_stand_for(style: str, english: str, names: Names) -> bool:
    """A card takes any of the language's forms, and a seat any of its people's. Seats and people take verbs."""
    if style == english:
        return True
    plain, was = JOINT.sub("", style.lower()), JOINT.sub("", english.lower())
    if "|" in style:
        return was in ("who", "seat", "person") and bool(AGREEING.fullmatch(style))
    if style.lower().removeprefix(plain).strip() != english.lower().removeprefix(was).strip():
        return False
    if was in ("name", "short", *names_in("en").forms["any"]):
        return plain in ("name", "short", *names.forms["any"])
    return plain == was or (was in ("who", "seat") and plain in names.others)
