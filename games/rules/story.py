"""The words in which a game is told: each language's, and an edition's own."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from games.rules.cards import NO_TRANSLATION, Edition, Lines, StoryFile
from games.words import language
from games.words.folders import ENGLISH, FOLDER, read_toml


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
    return _story(edition, language())


@lru_cache(maxsize=64)
def _story(edition: Edition, code: str) -> Story | None:
    folder = FOLDER / code / "story"
    if not folder.is_dir():
        return None
    news, scenes, cast = (read(folder / f"{name}.toml") for name in ("news", "scenes", "cast"))
    # By name, since the edition that a game stored may be older than these words.
    known = {card.id: cast.cards.get(cast.same.get(card.name, card.name), {}) for card in edition.cards.values()}
    house = cast.lines if all(known[suspect] for suspect in edition.suspects) else {}
    own = edition.story if code == ENGLISH else edition.languages.get(code, NO_TRANSLATION).story
    return Story(
        lines=news.lines | scenes.lines | house | own.lines,
        you={beat: lines for beat, lines in (news.you | scenes.you).items() if beat not in own.lines},
        cards={card: known[card] | own.cards.get(card, {}) for card in edition.cards},
        throws=news.throws,
    )


@lru_cache(maxsize=32)
def read(file: Path) -> LanguageFile:
    return read_toml(file, LanguageFile)
