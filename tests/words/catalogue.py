"""Every text that is marked for translation, and a pseudo-locale made of them."""

import re
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from django.utils import dates
from django.utils.translation import override, templatize

ROOT = Path(__file__).parents[2]
KEYWORDS = DEFAULT_KEYWORDS | {"gettext_lazy": None, "ngettext_lazy": (1, 2), "pgettext_lazy": ((1, "c"), 2)}
PSEUDO = "xx"
KEPT = re.compile(r"(\{[^{}]*\}|%\(\w+\)\w|%%|<[^>]*>|&#?\w+;)")  # placeholders and markup
DATE_FORMAT = re.compile(r"(?:[a-zA-Z][ ,:.]+)+[a-zA-Z]")
LETTERS = "abcdefghijklmnopqrstuvwxyz"
GREEK = str.maketrans(LETTERS + LETTERS.upper(), "αβψδεφγηιξκλμνοπϙρστθωϝχυζ" + "ΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΘΩϜΧΥΖ")


def marked():
    """(context, text or (singular, plural)) for each place in the source and the templates."""
    sources = [path.read_text() for path in (ROOT / "games").rglob("*.py")]
    templates = (path for path in (ROOT / "templates").rglob("*") if path.is_file())
    # Django turns a template into calls, which Babel reads once no line is indented.
    sources += [re.sub(r"(?m)^[ \t]+", "", templatize(path.read_text())) for path in templates]
    for source in sources:
        for _, text, _, context in extract("python", BytesIO(source.encode()), KEYWORDS):
            yield context, text


def pseudo(text):
    """In Greek letters, so that whatever is left in Latin ones was not translated."""
    if DATE_FORMAT.fullmatch(text):
        return text
    return "".join(part if at % 2 else part.translate(GREEK) for at, part in enumerate(KEPT.split(text)))


def write_pseudo_locale(folder):
    catalog = Catalog(locale="en", fuzzy=False)
    with override(None):
        names = [str(name) for table in (dates.WEEKDAYS, dates.MONTHS) for name in table.values()]
    for context, text in (*marked(), *((None, name) for name in (*names, "a.m.", "p.m.", "AM", "PM"))):
        catalog.add(text, pseudo(text) if isinstance(text, str) else tuple(map(pseudo, text)), context=context)
    path = folder / PSEUDO / "LC_MESSAGES" / "django.mo"
    path.parent.mkdir(parents=True)
    with path.open("wb") as file:
        write_mo(file, catalog)
