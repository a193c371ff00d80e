"""Every text that is marked for translation, and a pseudo-locale made of them."""

import ast
import re
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.mofile import write_mo
from django.utils import dates
from django.utils.translation import override, templatize

ROOT = Path(__file__).parents[2]
TEXTS = {"_": 1, "N_": 1, "gettext": 1, "ngettext": 2, "pgettext": 2}  # how many arguments are texts
PSEUDO = "xx"
KEPT = re.compile(r"(\{[^{}]*\}|%\(\w+\)\w|%%|<[^>]*>|&#?\w+;)")  # placeholders and markup
DATE_FORMAT = re.compile(r"(?:[a-zA-Z][ ,:.]+)+[a-zA-Z]")
LETTERS = "abcdefghijklmnopqrstuvwxyz"
GREEK = str.maketrans(LETTERS + LETTERS.upper(), "αβψδεφγηιξκλμνοπϙρστθωϝχυζ" + "ΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΘΩϜΧΥΖ")


def marked():
    """(context, text or (singular, plural)) for each place in the source and the templates."""
    for path in (ROOT / "games").rglob("*.py"):
        yield from _in_source(path.read_text())
    for path in filter(Path.is_file, (ROOT / "templates").rglob("*")):
        # Django turns a template into calls, which Babel reads once no line is indented.
        calls = re.sub(r"(?m)^[ \t]+", "", templatize(path.read_text()))
        yield from ((context, text) for _, text, _, context in extract("python", BytesIO(calls.encode())))


def _in_source(source):
    """Babel does not look inside an f-string on Python 3.11."""
    for call in ast.walk(ast.parse(source)):
        name = getattr(getattr(call, "func", None), "id", "").removesuffix("_lazy")
        if (
            name in TEXTS
            and len(texts := [a.value for a in call.args[: TEXTS[name]] if isinstance(a, ast.Constant)]) == TEXTS[name]
        ):
            context = texts.pop(0) if name == "pgettext" else None
            yield context, tuple(texts) if name == "ngettext" else texts[0]


def pseudo(text):
    """In Greek letters, so that whatever is left in Latin ones was not translated."""
    if DATE_FORMAT.fullmatch(text):
        return text
    return "".join(part if at % 2 else part.translate(GREEK) for at, part in enumerate(KEPT.split(text)))


def write_pseudo_locale(folder):
    catalog = Catalog(locale="en", fuzzy=False)
    with override(None):
        names = [str(name) for table in (dates.WEEKDAYS, dates.MONTHS) for name in table.values()]
        names += [str(name) for name in dates.MONTHS_3.values()]
    for context, text in (*marked(), *((None, name) for name in (*names, "a.m.", "p.m.", "AM", "PM"))):
        catalog.add(text, pseudo(text) if isinstance(text, str) else tuple(map(pseudo, text)), context=context)
    path = folder / PSEUDO / "LC_MESSAGES" / "django.mo"
    path.parent.mkdir(parents=True)
    with path.open("wb") as file:
        write_mo(file, catalog)
