"""What a mail says, before it becomes text or HTML. Both parts are made from this, so both are complete."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from games.display.grid import Grid
from games.links import reply_address
from games.outbound.user_text import one_line

MOST_BUTTONS = 4


@dataclass
class Text:
    """A paragraph. Most name somebody, so none is trusted to be one harmless line."""

    kind: ClassVar = "text"
    text: str
    style: Literal["plain", "loud", "small", "story"] = "plain"

    def __post_init__(self) -> None:
        self.text = one_line(self.text)


@dataclass
class Lines:
    """Short lines that belong together."""

    kind: ClassVar = "lines"
    lines: list[str]

    def __post_init__(self) -> None:
        self.lines = [*map(one_line, self.lines)]


@dataclass
class Labelled:
    """Orders, cards or a person's own words, after a label that says which."""

    kind: ClassVar = "labelled"
    label: str  # with its colon
    text: str
    style: Literal["plain", "orders", "quote"] = "plain"

    def __post_init__(self) -> None:
        self.label, self.text = one_line(self.label), one_line(self.text)


@dataclass
class Decks:
    """Some suspects, some weapons and some rooms."""

    kind: ClassVar = "decks"
    label: str  # with its colon
    decks: list[str]


@dataclass
class Button:
    label: str
    orders: str  # the reply that it begins
    form: str | None = None  # the page, filled in alike
    note: str = ""


@dataclass
class Buttons:
    """They offer nothing that the words around them do not, so the text part leaves them out."""

    kind: ClassVar = "buttons"
    buttons: list[Button]

    @property
    def forms(self) -> list[Button]:
        return [button for button in self.buttons if button.form]


@dataclass
class WebLink:
    kind: ClassVar = "link"
    label: str
    url: str


@dataclass
class ReplyAddress:
    """That of another mail, by its key."""

    kind: ClassVar = "reply"
    label: str
    key: str
    quiet: bool = False  # a link, not a button

    @property
    def address(self) -> str:
        return reply_address(self.key)


@dataclass
class Picture:
    kind: ClassVar = "picture"
    name: str  # a plain word, different for each picture of a mail
    png: bytes
    alt: str
    width: int = 510


@dataclass
class NotebookGrid:
    kind: ClassVar = "grid"
    grid: Grid


Block = Text | Lines | Labelled | Decks | Buttons | WebLink | ReplyAddress | Picture | NotebookGrid


@dataclass
class Section:
    blocks: list[Block]
    tone: Literal["plain", "ask", "secret", "alert", "trouble"] = "plain"
    title: str = ""

    def __post_init__(self) -> None:
        self.title = one_line(self.title)


@dataclass(kw_only=True)
class Sheet:
    subject: str  # without our prefix and the game's title
    where: str  # the subject's ending: the title, and perhaps the round
    headline: str = ""  # like the subject, it names no secret: inboxes show it
    sections: list[Section]
    page: WebLink | None = None
    small_print: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.subject, self.where, self.headline = map(one_line, (self.subject, self.where, self.headline))
        self.small_print = [*map(one_line, self.small_print)]
        self.sections = [section for section in self.sections if section.blocks]
        room = MOST_BUTTONS  # the first are the most pressing
        for block in self.blocks:
            if isinstance(block, Buttons):
                block.buttons = block.buttons[:room]
                room -= len(block.buttons)

    @property
    def blocks(self) -> list[Block]:
        return [block for section in self.sections for block in section.blocks]
