"""The skeleton key: fetched from the staircase, it locks or unlocks one room."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from games.rules import events as e
from games.rules.actions import Action, TurnKey
from games.words import N_, Reason, Words
from games.words import gettext as _

if TYPE_CHECKING:
    from games.rules.table import Table

MOST_LOCKED = 2
TURNS_HELD = 3  # not counting the one on which it was taken


class Key(msgspec.Struct, frozen=True):
    """Where the key is and what it has locked. The table carries it, and knows nothing of how it changes."""

    holder: str | None = None
    turns: int = 0  # that the holder has begun with it
    locked: frozenset[str] = frozenset()

    def after(self, event: e.Event) -> "Key":
        match event:
            case e.TurnBegan() if event.seat == self.holder:
                return replace(self, turns=self.turns + 1)
            case e.KeyTaken():
                return Key(event.seat, 0, self.locked)
            case e.KeyReturned():
                return Key(None, 0, self.locked)
            case e.Locked():
                return replace(self, locked=self.locked | {event.room})
            case e.Unlocked():
                return replace(self, locked=self.locked - {event.room})
        return self


NO_KEY = Key()


class SkeletonKey:
    def barred(self, table: "Table", seat: str) -> frozenset[str]:
        return frozenset() if seat == table.key_holder else table.locked

    def rule_on(self, table: "Table", action: Action) -> tuple[e.Event, ...] | Reason | None:
        if not isinstance(action, TurnKey):
            return None
        if refusal := _objection(table, action):
            return refusal
        return (e.Locked if action.lock else e.Unlocked)(action.seat, action.room), e.KeyReturned(action.seat)

    def after(self, table: "Table", event: e.Event) -> Iterable[e.Event]:
        match event:
            case e.Moved(by="walk") if not table.key_holder and event.to in table.edition.board.beside_staircase:
                yield e.KeyTaken(event.token)
            case e.TurnEnded() if event.seat == table.key_holder:
                if table.key.turns >= TURNS_HELD or event.seat in table.out:
                    yield e.KeyReturned(event.seat)


def _objection(table: "Table", action: TurnKey) -> Reason | None:
    if table.key_holder != action.seat:
        return KeyNotHeld(table.key_holder)
    if table.turn.moved_by:
        return KeyTooLate()
    if action.room not in table.edition.rooms:
        return KeyNeedsARoom()
    if action.lock == (action.room in table.locked):
        return KeyChangesNothing(action.room, action.lock)
    if action.lock and len(table.locked) >= MOST_LOCKED:
        return TooManyLocked()
    if action.lock and action.room in (table.tokens[seat] for seat in table.seats):
        return RoomOccupied(action.room)
    return None


class KeyNotHeld(Reason):
    holder: str | None
    code = "no_key"

    def template(self, words: Words) -> str:
        if self.holder:
            return _("You do not hold the skeleton key: {holder:name} has it.")
        return _("You do not hold the skeleton key: it lies on the staircase.")


class KeyTooLate(Reason):
    code = "key_too_late"
    text = N_("The key is used before moving, and you have moved this turn.")


class KeyNeedsARoom(Reason):
    code = "not_a_room"
    text = N_("Only a room can be locked or unlocked.")


class KeyChangesNothing(Reason):
    room: str
    locked: bool
    code = "key_no_change"

    def template(self, words: Words) -> str:
        if self.locked:
            return _("There is no need: {room:the} is locked already.")
        return _("There is no need: {room:the} is open already.")


class TooManyLocked(Reason):
    code = "too_many_locked"
    text = N_("Two rooms are locked already, which is the most. You can unlock one.")


class RoomOccupied(Reason):
    room: str
    code = "room_occupied"
    text = N_("A detective is in {room:the}, and only a room with none can be locked.")
