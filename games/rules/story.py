"""The words in which a game is told: a folder for each language beside the editions, and an edition's own."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import msgspec

from games.rules.cards import Edition, Lines, StoryFile
from games.words import pgettext

FOLDER = Path(__file__).parent / "editions" / "story"


class LanguageFile(StoryFile, frozen=True):
    throws: tuple[str, ...] = ()  # "a one" to "a twelve"
    you: Lines = {}  # in place of `lines`, when the reader is the subject
    same: dict[str, str] = {}  # a card's name, and the name under which its words stand


@dataclass(frozen=True)
class Story:
    lines: Lines
    you: Lines
    cards: Mapping[str, Lines]  # by id
    throws: tuple[str, ...]


def story_of(edition: Edition) -> Story | None:
    """In the reader's language, or None if it has no story."""
    # Translators: the name of your language's folder in games/rules/editions/story. Any other gives plain facts.
    folder = FOLDER / pgettext("story folder", "en")
    return _story(edition, folder)


@lru_cache(maxsize=64)
def _story(edition: Edition, folder: Path) -> Story | None:
    if not folder.is_dir():
        return None
    news, scenes, cast = (read(folder / f"{name}.toml") for name in ("news", "scenes", "cast"))
    # By name, since the edition that a game stored may be older than these words.
    known = {card: cast.cards.get(cast.same.get(name := edition.name(card), name), {}) for card in edition.cards}
    house = cast.lines if all(known[suspect] for suspect in edition.suspects) else {}
    own = edition.story
    return Story(
        lines=news.lines | scenes.lines | house | own.lines,
        you={beat: lines for beat, lines in (news.you | scenes.you).items() if beat not in own.lines},
        cards={card: known[card] | own.cards.get(card, {}) for card in edition.cards},
        throws=news.throws,
    )


@lru_cache(maxsize=32)
def read(file: Path) -> LanguageFile:
    return msgspec.convert(tomllib.loads(file.read_text("utf-8")), LanguageFile)
