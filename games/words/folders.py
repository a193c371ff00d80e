"""The folders of games/languages. A file is read when it is first needed. docs/languages.md describes them."""

import re
import tomllib
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from typing import TypeVar

import msgspec

FOLDER = Path(__file__).parents[1] / "languages"
ENGLISH = "en"
PART = re.compile(r"\{(\w+)\}")
T = TypeVar("T")


class Language(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str  # in itself
    called: tuple[str, ...]  # in any of our languages, English first
    asking: tuple[str, ...]  # its words before a language's name, in the order that chooses one; first the noun


class Naming(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What one language calls a card, a victim or an edition."""

    name: str
    short: str = ""
    nicknames: tuple[str, ...] = ()
    like: str = ""  # the table of `Names.forms` that it follows; that of its kind, if left out
    forms: dict[str, str] = {}  # its own exceptions


class Names(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    forms: dict[str, dict[str, str]]
    you: dict[str, str]  # the reader's forms
    others: dict[str, str]  # the same forms of anybody else
    names: dict[str, Naming] = {}  # by the name in the edition's file
    cities: dict[str, str] = {}  # those that name a time zone

    def form(self, naming: Naming, kind: str, style: str) -> str:
        """A form is made of `{name}`, `{short}` and other forms."""
        if style in ("name", "short"):
            return (style == "short" and naming.short) or naming.name
        forms = self.forms["any"] | self.forms.get(naming.like or kind, {}) | naming.forms
        return PART.sub(lambda part: self.form(naming, kind, part[1]), forms[style])


@cache
def described() -> dict[str, Language]:
    """By code, English first."""
    files = sorted(FOLDER.glob("*/language.toml"), key=lambda file: (file.parent.name != ENGLISH, file))
    return {file.parent.name: read_toml(file, Language) for file in files}


def languages() -> dict[str, str]:
    """Each language's code, and its name in itself."""
    return {code: language.name for code, language in described().items()}


def order_for(code: str) -> str:
    """As in "Langue Français". It is the same in any language, so that whoever needs it can read it."""
    return f"{described()[code].asking[0].capitalize()} {described()[code].name}"


@cache
def names_in(code: str) -> Names:
    return read_toml(FOLDER / (code if code in described() else ENGLISH) / "names.toml", Names)


def catalogue_of(code: str) -> GNUTranslations:
    """Compiled in memory, so there is no .mo file to go stale."""
    import polib

    return GNUTranslations(BytesIO(polib.pofile(FOLDER / code / "catalogue.po").to_binary()))


def read_toml(file: Path, shape: type[T]) -> T:
    return msgspec.convert(tomllib.loads(file.read_text("utf-8")), shape)
