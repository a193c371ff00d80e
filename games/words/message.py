"""Whatever the server has to say is a message: a kind, and the ids of what it is about."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, dataclass_transform

import msgspec

from games.words.i18n import gettext

if TYPE_CHECKING:
    from games.words.reader import Words

T = TypeVar("T")
KINDS: dict[str, type["Message"]] = {}


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Message:
    """Each subclass is a frozen dataclass. Rows store its name and fields, so once released it only gains defaults.

    It gives its sentence as `text`, or overrides `template` to choose one. A field that holds another message is
    annotated `Message`, whatever its kind.
    """

    text: ClassVar[str]

    def __init_subclass__(cls) -> None:
        # As a field, the kind is written wherever the message is, however deep.
        cls.__annotations__["kind"] = str
        cls.kind = field(default_factory=lambda: cls.__name__, init=False, repr=False)  # type: ignore[attr-defined]
        dataclass(frozen=True)(cls)
        if KINDS.setdefault(cls.__name__, cls) is not cls:
            raise TypeError(f"there are two kinds of message called {cls.__name__}")

    def template(self, words: "Words") -> str:
        """The whole sentence in the reader's language, with a placeholder for each field that it names."""
        return gettext(self.text)

    def say(self, words: "Words") -> str:
        return words.fill(self.template(words), **vars(self))


class Reason(Message):
    """Why something was refused. The code is what the API gives, and never changes."""

    code: ClassVar[str]


class Prompt(Message):
    """A question of ours, which stays open until it is answered."""

    code: ClassVar[str]


class Verbatim(Message):
    """A sentence that release 1.0.0 stored."""

    sentence: str

    def say(self, words: "Words") -> str:
        return self.sentence


class Sentences(Message):
    """Whole messages, one after another in a paragraph."""

    parts: tuple[Message, ...]

    def say(self, words: "Words") -> str:
        return " ".join(map(words, self.parts))


def dump(value: object) -> Any:
    """A message, or anything that holds some, as JSON for a row."""
    return msgspec.json.decode(msgspec.json.encode(value))


def load(stored: object, shape: type[T]) -> T:
    """The reverse of `dump`. `shape` is `Message`, or a type that holds some."""
    return msgspec.convert(stored, shape, dec_hook=_message)


def _message(_: type, stored: Any) -> Message:
    return Verbatim(stored) if isinstance(stored, str) else load(stored, KINDS[stored["kind"]])
