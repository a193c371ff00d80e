"""Reading a file that an operator wrote, and saying in one line what is wrong with it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from games.rules.refusal import SetupError

LARGEST_FILE = 64 * 1024
TOO_LARGE = f"the file is larger than {LARGEST_FILE // 1024} KB, which is the limit"


class Fault(Exception):
    """The place in a file, and what is wrong there."""

    def __init__(self, place: str, cause: str) -> None:
        super().__init__(f"{place}: {cause}" if place else cause)


@contextmanager
def judging(filename: str) -> Iterator[None]:
    """Turn a fault into the SetupError that names its file."""
    try:
        yield
    except Fault as fault:
        raise SetupError(f"{filename}: {' '.join(str(fault).split())}.") from None
    except RecursionError:
        raise SetupError(f"{filename}: its brackets are nested too deeply.") from None


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Fault("", f"the file cannot be read ({error.strerror})") from None
    if len(data) > LARGEST_FILE:
        raise Fault("", TOO_LARGE)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Fault(f"line {line}", "this is not UTF-8 text. Save the file as UTF-8") from None


def misshapen(error: msgspec.ValidationError, within: str = "") -> Fault:
    """A wrong key or type, with entries counted from 1 as people count them."""
    cause, _, path = str(error).partition(" - at `$")
    steps = [f"entry {int(n) + 1}" if n else key for key, n in re.findall(r"\.(\w+)|\[(\d+)\]", path)]
    for jargon, words in (
        ("Object contains unknown field", "unknown key"),
        ("Object missing required field", "missing key"),
        ("Expected", "expected"),
        ("`str`", "text in quotes"),
        ("`int`", "a whole number"),
        ("`array`", "a list in [ ]"),
        ("`object`", "keys and values in { }"),
    ):
        cause = cause.replace(jargon, words)
    return Fault(", ".join(filter(None, (within, *steps))), cause)


def quoted(text: object) -> str:
    """Someone's text, short enough for a one-line message."""
    shown = repr(text)
    return shown if len(shown) <= 50 else f"{shown[:46]}...{shown[-1]}"
