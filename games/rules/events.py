"""What has happened in a game. Events are stored for ever: add types and optional keys, never change one."""

from collections.abc import Sequence
from typing import Any, Literal

import msgspec

from games.rules.cards import Triple


class BaseEvent(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    n: int = 0  # given when the event joins a game

    @property
    def audience(self) -> tuple[str, ...] | None:
        """The seats that see it; None for everyone."""
        return None


class TurnBegan(BaseEvent, frozen=True, tag="turn_began"):
    seat: str


class Rolled(BaseEvent, frozen=True, tag="rolled"):
    seat: str
    dice: tuple[int, ...]


class Moved(BaseEvent, frozen=True, tag="moved"):
    token: str  # a suspect or a weapon
    to: str
    by: Literal["walk", "passage", "summons", "door"]
    steps: int = 0


class Stayed(BaseEvent, frozen=True, tag="stayed"):
    seat: str


class Suggested(BaseEvent, frozen=True, tag="suggested"):
    seat: str
    cards: Triple


class Passed(BaseEvent, frozen=True, tag="passed"):
    seat: str


class Disproved(BaseEvent, frozen=True, tag="disproved"):
    seat: str
    to: str


class Shown(BaseEvent, frozen=True, tag="shown"):
    seat: str
    to: str
    card: str
    suggestion: int  # the number of the event that it answers

    @property
    def audience(self) -> tuple[str, ...]:
        return self.seat, self.to


class Settled(BaseEvent, frozen=True, tag="settled"):
    """What the rest of the table sees of a card being shown."""

    seat: str
    to: str


class Accused(BaseEvent, frozen=True, tag="accused"):
    seat: str
    cards: Triple
    correct: bool


class Peeked(BaseEvent, frozen=True, tag="peeked"):
    seat: str
    cards: Triple

    @property
    def audience(self) -> tuple[str, ...]:
        return (self.seat,)


class TurnEnded(BaseEvent, frozen=True, tag="turn_ended"):
    seat: str
    may_stay: bool = False  # it entered a room with too few points to suggest


class KeyTaken(BaseEvent, frozen=True, tag="key_taken"):
    seat: str


class KeyReturned(BaseEvent, frozen=True, tag="key_returned"):
    seat: str


class Locked(BaseEvent, frozen=True, tag="locked"):
    seat: str
    room: str


class Unlocked(BaseEvent, frozen=True, tag="unlocked"):
    seat: str
    room: str


class Rewound(BaseEvent, frozen=True, tag="rewound"):
    to: int


Ending = Literal["solved", "last_standing", "all_wrong", "stalled", "asleep", "called_off"]


class Ended(BaseEvent, frozen=True, tag="ended"):
    winner: str | None
    reason: Ending


Event = (
    TurnBegan | Rolled | Moved | Stayed | Suggested | Passed | Disproved | Shown | Settled | Accused | Peeked
    | TurnEnded | KeyTaken | KeyReturned | Locked | Unlocked | Rewound | Ended
)  # fmt: skip


def as_json(event: Event) -> dict[str, Any]:
    """The event as records and the API give it."""
    fields: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(event))
    return {"n": event.n} | fields


def in_force(events: Sequence[Event]) -> Sequence[Event]:
    """The events that no rewind has undone."""
    if Rewound not in map(type, events):
        return events
    kept: list[Event] = []
    for event in events:
        if isinstance(event, Rewound):
            kept = [earlier for earlier in kept if earlier.n <= event.to]
        kept.append(event)
    return kept
