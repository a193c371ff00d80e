"""The turn form: what can be chosen, and what to say beside each choice."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.deduction import ENVELOPE, FACE_UP, Notebook, Row
from games.display.briefing import Briefing
from games.orders.kinds import TurnOrders
from games.rules import choices
from games.rules.extras.skeleton_key import MOST_LOCKED
from games.rules.view import SeatView
from games.words import Words


class Chip(NamedTuple):
    value: str
    label: str
    notes: tuple[str, ...] = ()
    near: bool = False  # the move can end there this turn
    cleared: bool = False
    shut: bool = False


@dataclass(frozen=True)
class TurnChoices:
    rooms: list[Chip]
    squares: list[str]
    suspects: list[Chip]
    weapons: list[Chip]
    keys: list[Chip]
    chosen: Mapping[str, str]
    may_roll: bool
    may_end: bool

    @property
    def links(self) -> dict[str, str]:
        """For the board, which without JavaScript fills in the form by the page's query."""
        places = (*(room.value for room in self.rooms if not room.shut), *self.squares)
        return {place: f"?room={place}#turn" for place in places}


def turn_choices(view: SeatView, briefing: Briefing, book: Notebook, chosen: Mapping[str, str]) -> TurnChoices:
    """Out of turn, it is the form for a plan."""
    edition, turn = view.edition, view.table.turn
    rows = {row.card: row for row in book.rows}
    moving = briefing.step in ("move", None)

    def chip(card: str) -> Chip:
        known = _known(view, rows[card])
        return Chip(card, edition.short(card), known, cleared=rows[card].holder not in (None, ENVELOPE))

    return TurnChoices(
        rooms=[_room(view, briefing, chip(room)) for room in edition.rooms] if moving else [],
        squares=sorted(edition.board.squares.intersection(view.reach), key=lambda s: (s[0], int(s[1:]))),
        suspects=[*map(chip, edition.suspects)] if briefing.step != "close" else [],
        weapons=[*map(chip, edition.weapons)] if briefing.step != "close" else [],
        keys=[*_keys(view)] if moving and briefing.key_holder == view.me else [],
        chosen=chosen,
        may_roll=briefing.must_roll and not briefing.boxed_in,
        may_end=briefing.boxed_in or (turn.seat == view.me and not turn.over and bool(turn.moved_by)),
    )


def chosen_in(plan: TurnOrders | None) -> dict[str, str]:
    """A plan as the form would have sent it."""
    if not plan:
        return {}
    chosen = dict(zip(("room",), plan.ways, strict=False))
    chosen |= zip(("suspect", "weapon"), plan.suggestion or (), strict=False)
    chosen["key"] = f"lock {plan.lock}" if plan.lock else f"unlock {plan.unlock}" if plan.unlock else ""
    return chosen | ({"if_undisproved": "on"} if plan.accuse_if_undisproved else {})


def _known(view: SeatView, row: Row) -> tuple[str, ...]:
    """No more than the notebook holds, so that its level is kept."""
    if not row.holder:
        return ()
    words = {view.me: _("yours"), ENVELOPE: _("in the envelope"), FACE_UP: _("face up")}
    return (words.get(row.holder, _("seen") if row.card in view.seen else _("cleared")),)


def _room(view: SeatView, briefing: Briefing, chip: Chip) -> Chip:
    room, walks, further = chip.value, dict(briefing.rooms), dict(briefing.further)
    planning, shut = not briefing.step, room in choices.barred(view.table, view.me)
    near = room in walks or room == briefing.passage or (room == view.place and briefing.may_stay)
    if room == view.place:
        may_stay = briefing.may_stay or (planning and view.me in view.table.may_stay)
        way = _("stay here") if may_stay else _("out and back")
    elif shut:
        way = _("locked")
    elif room == (view.edition.board.passages.get(view.place) if planning else briefing.passage):
        way = _("passage")
    elif room in walks:
        points = ngettext("{count} point", "{count} points", walks[room]).format(count=walks[room])
        way = _("in reach") if briefing.points is None else points
    elif room in briefing.cut_off or room not in further:
        way = _("blocked")
    else:
        way = ngettext("{count} step", "{count} steps", further[room]).format(count=further[room])
    return chip._replace(notes=(way, *chip.notes), near=near, shut=shut and not (planning or near))


def _keys(view: SeatView) -> Iterator[Chip]:
    table, edition = view.table, view.edition
    occupied = {table.tokens[seat] for seat in table.seats}
    for room in edition.rooms:
        if room in table.locked:
            yield Chip(f"unlock {room}", _("Unlock {room}").format(room=Words(edition).as_the(room)))
        elif room not in occupied and len(table.locked) < MOST_LOCKED:
            yield Chip(f"lock {room}", _("Lock {room}").format(room=Words(edition).as_the(room)))
