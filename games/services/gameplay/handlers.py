"""What a handler is. A feature registers one for each order that it takes, and `dispatch` finds it by type."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NamedTuple, TypeVar, get_args, get_type_hints

from games.models import Address, Player
from games.rules.messages import GameOver
from games.services.gameplay.transaction import LockedGame
from games.services.refused import Refused
from games.words import Message, Prompt, Reason


@dataclass(frozen=True)
class Origin:
    """Where orders came from, and so what they answer."""

    channel: Literal["mail", "web", "api"]
    as_of: int | None = None  # the last event that the mail or page knew
    question_id: int | None = None  # the question in that very mail or page; the API answers the latest
    written: datetime | None = None
    ticket: object = None  # of a form, which counts once
    signed_in: bool = False

    @property
    def proves_inbox(self) -> bool:
        """A reply or a sign-in comes from whoever reads the address. A link may have been passed on."""
        return self.channel == "mail" or self.signed_in


@dataclass
class Sender:
    """Whoever gives orders. A handler's first parameter says which kind of sender it is for."""

    address: Address
    origin: Origin


@dataclass
class InPerson(Sender):
    """About all their games: in a reply to the overview, or signed in."""


@dataclass
class InGame(Sender):
    """In a game that has begun, with a seat or without: a host who does not play, or someone offered a seat."""

    locked: LockedGame


@dataclass
class Seated(InGame):
    player: Player


class Result:
    """What came of one order."""

    def __init__(
        self, *says: Message, changed: bool = True, snag: Reason | Prompt | None = None, then: Sequence[object] = ()
    ) -> None:
        self.says = says  # to the sender
        self.changed = changed  # answers to mail that changed nothing are limited
        self.snag = snag  # stops the message here, and unlike `Refused` keeps what was done, such as a roll
        self.then = then  # orders to take next


class DailyLimit(NamedTuple):
    """Of one kind of order, for one player."""

    limit: int
    reason: Reason


@dataclass(frozen=True)
class Handler:
    run: Callable[..., Result]
    host_only: bool
    limit: DailyLimit | None


Function = TypeVar("Function", bound=Callable[..., Result])
_HANDLERS: dict[tuple[type[Sender], type], Handler] = {}


def handler(*, host_only: bool = False, limit: DailyLimit | None = None) -> Callable[[Function], Function]:
    """Register `(sender, order) -> Result` for the types of its two parameters, each of which may be a union.

    `(sender, prompt, yes) -> Result` takes the answer to a personal question. Either raises `Refused`.
    """

    def register(function: Function) -> Function:
        senders, subjects, *_ = (get_args(hint) or (hint,) for hint in get_type_hints(function).values())
        for key in ((sender, subject) for sender in senders for subject in subjects):
            assert key not in _HANDLERS, f"two handlers for {key}"
            _HANDLERS[key] = Handler(function, host_only, limit)
        return function

    return register


def find_handler(sender: Sender, subject: Any) -> Handler | None:
    """The one for the narrowest kind of sender."""
    return next(filter(None, (_HANDLERS.get((kind, type(subject))) for kind in type(sender).__mro__)), None)


def require_running(locked: LockedGame) -> None:
    if locked.over:
        raise Refused(GameOver())
