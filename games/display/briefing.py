"""What a seat is asked now, as data. `prompts` puts it into words."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.display.examples import Example, Left, example_for, show_order
from games.rules import choices
from games.rules.cards import Triple
from games.rules.movement.nine_moves import COST, NineMoves
from games.rules.view import SeatView


@dataclass(frozen=True)
class Owed:
    to: str
    cards: Triple  # the suggestion
    choice: tuple[str, ...]
    default: str
    seen: tuple[str, ...]  # those of the choice that this suggester has had from this seat before
    orders: Mapping[str, str]  # for each of the choice, the order that shows it
    awaited: bool  # play cannot go on without it


@dataclass(frozen=True, kw_only=True)
class Briefing:
    waiting_for: str | None  # the seat that play waits for; None once it is over
    waiting_for_card: bool
    locked: tuple[str, ...]
    key_holder: str | None
    owed: tuple[Owed, ...] = ()
    owed_by: str | None = None  # who owes this seat a card
    step: choices.Step | None = None
    dice: tuple[int, ...] | None = None
    points: int | None = None  # left this turn, with nine moves
    must_roll: bool = False
    may_stay: bool = False
    passage: str | None = None
    boxed_in: bool = False
    may_use_key: bool = False
    rooms: tuple[tuple[str, int], ...] = ()  # in reach on foot, with the steps, nearest first
    further: tuple[tuple[str, int], ...] = ()  # the other open rooms, likewise; out of turn, all of them
    cut_off: tuple[str, ...] = ()  # those of `further` to which tokens block every way for now
    standing: Triple | None = None  # this turn's suggestion, which nobody could disprove
    out: bool = False
    example: Example | None = None  # for this turn, or else the next; None for a seat with no turns to come

    @property
    def asked(self) -> bool:
        return bool(self.step or self.owed)


def brief(view: SeatView, names: Mapping[str, str], left: Left | None = None) -> Briefing:
    """`left` is the notebook's, if the example should draw on it."""
    table, awaited = view.table, view.table.awaited_card()
    waiting_for = None if table.over else awaited.holder if awaited else table.turn.seat
    locked = view.edition.in_order(table.locked)
    if view.seat is None or table.over:
        return Briefing(
            waiting_for=waiting_for, waiting_for_card=bool(awaited), locked=locked, key_holder=table.key_holder
        )
    step, out, debt = view.step, view.me in table.out, table.debt_to(view.me)
    steps, cut_off = _distances(view) if step in ("move", None) and not out else ({}, ())
    passage = view.passage if step else view.edition.board.passages.get(view.place)
    rooms = {room: taken for room, taken in view.reach.items() if room in view.edition.rooms}
    return Briefing(
        waiting_for=waiting_for,
        waiting_for_card=bool(awaited),
        locked=locked,
        key_holder=table.key_holder,
        owed=_owed(view),
        owed_by=debt.holder if debt else None,
        step=step,
        dice=view.dice,
        points=_points(view),
        must_roll=view.must_roll,
        may_stay=view.may_stay,
        passage=view.passage,
        boxed_in=view.boxed_in,
        may_use_key=step == "move" and table.key_holder == view.me,
        rooms=tuple(rooms.items()),
        further=tuple((room, far) for room, far in steps.items() if room not in rooms and room != passage),
        cut_off=cut_off,
        standing=table.turn.suggestion if step and not table.turn.disprover else None,
        out=out,
        example=None if out else example_for(view, steps, left),
    )


def _owed(view: SeatView) -> tuple[Owed, ...]:
    # With two debts the order must say whose it is, and a suspect's name is one that no other seat can share.
    several = len(view.owed) > 1
    return tuple(
        Owed(
            to=debt.to,
            cards=debt.cards,
            choice=(choice := view.showable(debt)),
            default=view.default_card(debt),
            seen=tuple(card for card in choice if debt.to in view.shown.get(card, ())),
            orders={card: show_order(view.edition, card, debt.to if several else None) for card in choice},
            awaited=debt == view.table.awaited_card(),
        )
        for debt in view.owed
    )


def _distances(view: SeatView) -> tuple[dict[str, int], tuple[str, ...]]:
    """Steps to each room that the seat may enter, around the tokens where there is a way around."""
    board, barred = view.edition.board, choices.barred(view.table, view.me)
    straight = board.distances(view.place)
    around = board.distances(view.place, choices.blocked(view.table, view.me)) if view.step else straight
    steps = {r: around.get(r, straight[r]) for r in view.edition.rooms if r in straight and r not in barred}
    cut_off = tuple(room for room in steps if room not in around and room != view.passage)
    return dict(sorted(steps.items(), key=lambda room: room[1])), cut_off


def _points(view: SeatView) -> int | None:
    if not view.step or view.options.movement != "nine_moves":
        return None
    turn = view.table.turn
    return NineMoves.longest - turn.steps - COST * ((turn.moved_by == "passage") + (turn.suggestion is not None))
