"""What a mail says, before it becomes text or HTML. Both parts are made from this, so both are complete."""

from dataclasses import dataclass
from typing import Literal

from games.display.grid import Grid


@dataclass(frozen=True)
class Aside:
    """Small print."""

    text: str


@dataclass(frozen=True)
class Loud:
    """A line that must not be missed."""

    text: str


@dataclass(frozen=True)
class Passage:
    """Lines that belong together."""

    lines: tuple[str, ...]
    small: bool = False


@dataclass(frozen=True)
class Sample:
    """Orders that the reader might send."""

    orders: str
    label: str = "Example"


@dataclass(frozen=True)
class Said:
    """A person's own words."""

    label: str
    words: str


@dataclass(frozen=True)
class Cards:
    label: str
    names: tuple[str, ...]


@dataclass(frozen=True)
class Choice:
    """Buttons for something that the lines around it already offer, so the text part leaves it out."""

    label: str
    note: str
    orders: str
    url: str | None = None


@dataclass(frozen=True)
class Offer:
    """Orders to send just as they are, with a button that fills them in."""

    what: str  # "To take a seat"
    orders: str


@dataclass(frozen=True)
class Caption:
    """Small print about buttons."""

    text: str


@dataclass(frozen=True)
class WebLink:
    label: str
    url: str


@dataclass(frozen=True)
class Picture:
    name: str  # a plain word, different for each picture of a mail
    png: bytes
    alt: str


Block = str | Aside | Loud | Passage | Sample | Said | Cards | Choice | Offer | Caption | WebLink | Picture | Grid


@dataclass(frozen=True)
class Section:
    title: str
    blocks: list[Block]
    tone: Literal["plain", "ask", "secret", "trouble"] = "plain"


@dataclass(frozen=True, kw_only=True)
class Sheet:
    subject: str  # without our prefix and the game's title
    where: str  # the subject's ending: the title, and perhaps the round
    headline: str  # like the subject, it names no secret: inboxes show it
    whose: str = ""
    private: bool = False
    sections: list[Section]
    footer: tuple[str, ...] = ()
