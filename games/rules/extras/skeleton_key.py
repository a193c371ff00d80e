"""The skeleton key: fetched from the staircase, it locks or unlocks one room."""

from collections.abc import Iterable

from games.rules import events as e
from games.rules.actions import Action, TurnKey
from games.rules.refusal import Refusal
from games.rules.table import Table

MOST_LOCKED = 2
TURNS_HELD = 3  # not counting the one on which it was taken


class SkeletonKey:
    def barred(self, table: Table, seat: str) -> frozenset[str]:
        return frozenset() if seat == table.key_holder else table.locked

    def rule_on(self, table: Table, action: Action) -> tuple[e.Event, ...] | Refusal | None:
        if not isinstance(action, TurnKey):
            return None
        if refusal := _objection(table, action):
            return refusal
        return (e.Locked if action.lock else e.Unlocked)(action.seat, action.room), e.KeyReturned(action.seat)

    def after(self, table: Table, event: e.Event) -> Iterable[e.Event]:
        match event:
            case e.Moved(by="walk") if not table.key_holder and event.to in table.edition.board.beside_staircase:
                yield e.KeyTaken(event.token)
            case e.TurnEnded() if event.seat == table.key_holder:
                if table.key_turns >= TURNS_HELD or event.seat in table.out:
                    yield e.KeyReturned(event.seat)


def _objection(table: Table, action: TurnKey) -> Refusal | None:
    edition = table.edition
    if table.key_holder != action.seat:
        where = f"{edition.name(table.key_holder)} has it" if table.key_holder else "it lies on the staircase"
        return Refusal("no_key", f"You do not hold the skeleton key: {where}.")
    if table.turn.moved_by:
        return Refusal("key_too_late", "The key is used before moving, and you have moved this turn.")
    if action.room not in edition.rooms:
        return Refusal("not_a_room", "Only a room can be locked or unlocked.")
    room = edition.the(action.room)
    if action.lock == (action.room in table.locked):
        return Refusal("key_no_change", f"There is no need: {room} is {'locked' if action.lock else 'open'} already.")
    if action.lock and len(table.locked) >= MOST_LOCKED:
        return Refusal("too_many_locked", "Two rooms are locked already, which is the most. You can unlock one.")
    if action.lock and action.room in (table.tokens[seat] for seat in table.seats):
        return Refusal("room_occupied", f"A detective is in {room}, and only a room with none can be locked.")
    return None
