"""What everyone at the table knows, and the fold that builds it from events. The fold judges nothing."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from games.rules import events as e
from games.rules.cards import DUMMY, Edition, Triple
from games.rules.extras.skeleton_key import NO_KEY, Key
from games.rules.options import Options


class Turn(msgspec.Struct, frozen=True):
    seat: str
    number: int  # the game's k-th turn
    began: int  # an event's number
    dice: tuple[int, ...] | None = None
    moved_by: str | None = None  # walk, passage or stay
    steps: int = 0
    suggestion: Triple | None = None
    suggested: int = 0  # an event's number
    disprover: str | None = None
    over: bool = False


class Debt(msgspec.Struct, frozen=True):
    """A card owed. Which one will be shown is the holder's secret."""

    holder: str
    to: str
    cards: Triple
    suggestion: int  # an event's number


class Table(msgspec.Struct, frozen=True, kw_only=True):
    edition: Edition
    options: Options
    hand_sizes: Mapping[str, int]  # the seats in playing order, then any dummy
    seats: tuple[str, ...]
    face_up: tuple[str, ...]
    tokens: Mapping[str, str]
    weapons: Mapping[str, str]
    turn: Turn
    round: int = 0
    last_suggestion_round: int = 0
    debts: tuple[Debt, ...] = ()
    out: frozenset[str] = frozenset()
    may_stay: frozenset[str] = frozenset()
    key: Key = NO_KEY
    ending: e.Ending | None = None
    winner: str | None = None

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def key_holder(self) -> str | None:
        return self.key.holder

    @property
    def key_turns(self) -> int:
        return self.key.turns

    @property
    def locked(self) -> frozenset[str]:
        return self.key.locked

    @property
    def in_play(self) -> tuple[str, ...]:
        return tuple(seat for seat in self.seats if seat not in self.out)

    def left_of(self, seat: str) -> tuple[str, ...]:
        """The other seats, in playing order from this one's left."""
        at = self.seats.index(seat)
        return self.seats[at + 1 :] + self.seats[:at]

    def asked_after(self, seat: str) -> tuple[str, ...]:
        return self.left_of(seat) + (DUMMY,) * (DUMMY in self.hand_sizes)

    def next_seat(self) -> str:
        if not self.turn.number:
            return self.seats[0]
        return next(s for s in (*self.left_of(self.turn.seat), self.turn.seat) if s not in self.out)

    def debt_to(self, seat: str) -> Debt | None:
        return next((debt for debt in self.debts if debt.to == seat), None)

    def awaited_card(self) -> Debt | None:
        """The debt that play cannot go on without."""
        if self.over or not self.debts:
            return None
        if self.options.accuse_after_disproof:
            return self.debts[0]
        return self.debt_to(self.next_seat()) if self.turn.over else None


def fold(table: Table, event: e.Event) -> Table:
    """The table after one more event. A rewind is not folded: see `in_force`."""
    turn = table.turn
    match event:
        case e.Moved():
            return _moved(table, event)
        case e.TurnBegan():
            wrapped = not turn.number or table.seats.index(event.seat) <= table.seats.index(turn.seat)
            turn = Turn(event.seat, turn.number + 1, event.n)
            return replace(table, turn=turn, round=table.round + wrapped, key=table.key.after(event))
        case e.TurnEnded():
            may_stay = table.may_stay | {event.seat} if event.may_stay else table.may_stay - {event.seat}
            return replace(table, turn=replace(turn, over=True), may_stay=may_stay)
        case e.Rolled():
            return replace(table, turn=replace(turn, dice=event.dice))
        case e.Suggested():
            turn = replace(turn, suggestion=event.cards, suggested=event.n)
            return replace(table, turn=turn, last_suggestion_round=table.round)
        case e.Disproved() if turn.suggestion:
            debt = Debt(event.seat, event.to, turn.suggestion, turn.suggested)
            return replace(table, turn=replace(turn, disprover=event.seat), debts=(*table.debts, debt))
        case e.Settled():
            return replace(table, debts=tuple(debt for debt in table.debts if debt.to != event.to))
        case e.Stayed():
            return replace(table, turn=replace(turn, moved_by="stay"))
        case e.Accused(correct=False):
            return replace(table, out=table.out | {event.seat})
        case e.Ended():
            return replace(table, ending=event.reason, winner=event.winner, debts=(), turn=replace(turn, over=True))
        case e.KeyTaken() | e.KeyReturned() | e.Locked() | e.Unlocked():
            return replace(table, key=table.key.after(event))
    return table


def _moved(table: Table, event: e.Moved) -> Table:
    if event.token in table.weapons:
        return replace(table, weapons={**table.weapons, event.token: event.to})
    tokens = {**table.tokens, event.token: event.to}
    if event.by == "summons":
        return replace(table, tokens=tokens, may_stay=table.may_stay | {event.token})
    if event.by == "door":
        return replace(table, tokens=tokens)
    return replace(table, tokens=tokens, turn=replace(table.turn, moved_by=event.by, steps=event.steps))
