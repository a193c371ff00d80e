"""Every text that is marked for translation, and what may be wrong with a translation of one."""

import ast
import re
from collections import Counter
from functools import cache
from pathlib import Path
from string import Formatter
from typing import NamedTuple

import polib
from django.utils.translation import templatize

from games.words.folders import FOLDER, names_in
from games.words.styles import may_stand_for

ROOT = Path(__file__).parents[2]
ORDER = "order"  # the context of what players are told to type
TEXTS = {"_": 1, "N_": 1, "O_": 1, "to_type": 1, "gettext": 1, "ngettext": 2, "pgettext": 2, "npgettext": 3}
LITERAL = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
CALL_IN_TEMPLATE = re.compile(rf"\b(_|n?p?gettext)\(({LITERAL}(?:, {LITERAL})*)")
KEPT = re.compile(r"%\(\w+\)\w|%%|</?[a-z]+(?: [^>]*)?>|\n")  # a template's placeholders, markup and line breaks


class Text(NamedTuple):
    context: str | None
    english: str
    plural: str = ""


class Place(NamedTuple):
    file: str
    note: str = ""  # for translators


@cache
def marked():
    """Each text, and the first place where it stands. The admin and the command line stay English."""
    found = {}
    for path in sorted([*(ROOT / "games").rglob("*.py"), *(ROOT / "templates").rglob("*.html")]):
        file = path.relative_to(ROOT)
        if not {"admin", "management", "migrations"} & set(file.parts):
            for text, note in (_in_source if path.suffix == ".py" else _in_template)(path.read_text()):
                found.setdefault(text, Place(str(file), note))
    return found


def _text(call, texts):
    context = texts.pop(0) if "pgettext" in call else ORDER if call in ("O_", "to_type") else None
    return Text(context, *texts)


def _in_source(source):
    lines = ["", *source.splitlines()]
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", "").removesuffix("_lazy")
        texts = [given.value for given in call.args[: TEXTS.get(name, 0)] if isinstance(given, ast.Constant)]
        if len(texts) == TEXTS.get(name):
            yield _text(name, texts), lines[call.lineno - 1].partition("# Translators: ")[2]


def _in_template(source):
    for name, texts in CALL_IN_TEMPLATE.findall(templatize(source)):
        yield _text(name, ast.literal_eval(f"[{texts}]")), ""


def catalogue(code):
    return polib.pofile(FOLDER / code / "catalogue.po", wrapwidth=0)


def entry(text, forms):
    words = {"msgstr_plural": dict(enumerate(forms))} if text.plural else {"msgstr": forms[0]}
    return polib.POEntry(msgctxt=text.context, msgid=text.english, msgid_plural=text.plural, **words)


def translations(code):
    """For each text, its one translation, or one for each plural form."""
    return {
        Text(each.msgctxt, each.msgid, each.msgid_plural): [*each.msgstr_plural.values()] or [each.msgstr]
        for each in catalogue(code).translated_entries()
    }


def fault_in(text, translated, code):
    """What is wrong with its placeholders or its markup, if anything."""
    if (len(translated) > 1) != bool(text.plural) or not all(translated):
        return "give each plural form, parted by ||" if text.plural else "give one text"
    english = text.plural or text.english
    for number, form in enumerate(translated):
        # A singular may say "one" in words.
        models = [english, text.english] if number == 0 else [english]
        if all(faults := [_fault(model, form, english, code) for model in models]):
            return faults[0]
    return None


def _fault(english, translated, fullest, code):
    if (kept := Counter(KEPT.findall(english))) != Counter(KEPT.findall(translated)):
        return f"it must keep exactly these: {[*kept.elements()]}"
    if "%(" in english and "%" in KEPT.sub("", translated):
        return "write a per cent sign as %%"
    try:
        wanted, known, given = map(_fields, (english, f"{english} {fullest}", translated))
    except ValueError as error:
        return f"a brace is out of place: {error}"
    for name, style in given:
        if not any(name == field and may_stand_for(style, was, names_in(code)) for field, was in known):
            return f"{{{name}{':' * bool(style)}{style}}} cannot be filled in"
    missing = {name for name, _ in wanted} - {name for name, style in given if "|" not in style}
    return f"it lacks {sorted(missing)}" if missing else None


def _fields(text):
    return [(name, style) for _, name, style, _ in Formatter().parse(text) if name is not None]
