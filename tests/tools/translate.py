"""Keep a language's catalogue up to date. docs/languages.md shows how.

python -m tests.tools.translate fr             what is missing or broken, each line under a short id
python -m tests.tools.translate fr FILE...     take in lines of "id translation", and drop what is stale
python -m tests.tools.translate fr --find RE   the translations that match, in either language, with their ids
"""

import argparse
import hashlib
import re
import sys
from base64 import b32encode
from collections import Counter
from pathlib import Path

import polib

from games.words.folders import FOLDER
from tests.words.catalogue import catalogue, entry, fault_in, marked, translations

PLURALS = " || "
HEADER = {"Content-Type": "text/plain; charset=UTF-8", "Plural-Forms": "nplurals=2; plural=(n != 1);"}


def ids():
    """Made from the text, so that an id stays good while the source changes. Where two would meet, both are longer."""
    full = {text: b32encode(hashlib.sha256(repr(tuple(text)).encode()).digest()).decode().lower() for text in marked()}
    taken = Counter(digest[:4] for digest in full.values())
    return {text: digest[: 4 if taken[digest[:4]] == 1 else 7] for text, digest in full.items()}


def line(*forms):
    return PLURALS.join(filter(None, forms)).replace("\n", "\\n")


def show_missing(code):
    done, file = translations(code), None
    for text, short in ids().items():
        place, fault = marked()[text], text in done and fault_in(text, done[text], code)
        if text in done and not fault:
            continue
        if file != place.file:
            print(f"# {(file := place.file)}")
        print(short, *[f"[{text.context}]"] * bool(text.context), line(text.english, text.plural))
        for note in filter(None, (place.note, fault)):
            print(f"#   {note}")
    for text in done.keys() - marked().keys():
        print(f"# stale: {line(text.english)} => {line(*done[text])}")


def show_found(code, pattern):
    done = translations(code)
    for text, short in ids().items():
        if text in done and re.search(pattern, line(text.english, *done[text])):
            print(f"# {line(text.english, text.plural)}\n{short} {line(*done[text])}")


def merge(code, lines):
    """Returns the lines that were not taken, and why."""
    done, texts, refused = translations(code), {short: text for text, short in ids().items()}, []
    for given in lines:
        short, _, words = given.strip().partition(" ")
        if not short or short.startswith("#"):
            continue
        text = texts.get(short)
        words = (
            words.removeprefix(f"[{text and text.context}] ").replace("\\n", "\n").replace("~", "\N{NO-BREAK SPACE}")
        )
        if fault := fault_in(text, words.split(PLURALS), code) if text else "no text has that id now":
            refused.append(f"{given}\n#   {fault}" + (f"\n#   {line(text.english, text.plural)}" if text else ""))
        else:
            done[text] = words.split(PLURALS)
    written = catalogue(code)
    written[:] = [entry(text, done[text]) for text in marked() if text in done]
    written.save()
    return refused


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("code")
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--find")
    given = parser.parse_args()
    file = FOLDER / given.code / "catalogue.po"
    if not file.with_name("language.toml").exists() or not file.with_name("names.toml").exists():
        sys.exit(f"First write language.toml and names.toml in {file.parent}.")
    if not file.exists():
        new = polib.POFile()
        new.header, new.metadata = (
            "Model-written. docs/languages.md says how to mend it.",
            {"Language": given.code, **HEADER},
        )
        new.save(file)
    if given.find:
        show_found(given.code, given.find)
    elif not given.files:
        show_missing(given.code)
    else:
        refused = merge(given.code, [each for file in given.files for each in file.read_text("utf-8").split("\n")])
        print(*refused, f"# {len(marked().keys() - translations(given.code).keys())} still missing", sep="\n")
        sys.exit(bool(refused))


if __name__ == "__main__":
    main()
