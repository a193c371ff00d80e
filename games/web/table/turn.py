"""The turn form: what can be chosen, and what to say beside each choice."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.deduction import ENVELOPE, FACE_UP, Notebook, Row
from games.deduction.notebooks import percent
from games.display.board_routes import offered_routes, planned_route
from games.display.briefing import Briefing
from games.display.grid import Marks
from games.orders.kinds import TurnOrders
from games.play.plans import MOST_TURNS, view_after
from games.rules import choices
from games.rules.extras.skeleton_key import MOST_LOCKED
from games.rules.view import SeatView
from games.rules.voice import Voice
from games.web.seat_context import SeatContext
from games.words import Words


class Chip(NamedTuple):
    value: str
    label: str
    known: str = ""  # what the notebook says of the card
    way: str = ""  # how a room is reached
    near: bool = False  # the move can end there this turn
    cleared: bool = False
    shut: bool = False


@dataclass(frozen=True)
class TurnChoices:
    decks: Mapping[str, list[Chip]]
    rooms: list[Chip]  # to move to
    squares: list[str]
    keys: list[Chip]
    chosen: Mapping[str, str]
    routes: str  # to draw on the board
    may_suggest: bool
    may_roll: bool
    may_end: bool
    may_add: bool  # a turn to the plan

    @property
    def links(self) -> dict[str, str]:
        """For the board, which without JavaScript fills in the form by the page's query."""
        places = (*(room.value for room in self.rooms if not room.shut), *self.squares)
        return {place: f"?room={place}#turn" for place in places}


def turn_choices(here: SeatContext, book: Notebook, marks: Marks, chosen: Mapping[str, str]) -> TurnChoices:
    """Out of turn, it is the form for a plan."""
    view, briefing, planned = here.view, here.briefing, here.plan.turns if here.plan else ()
    edition, turn, voice = view.edition, view.table.turn, Voice(view, here.names)
    moving = briefing.step in ("move", None)
    may_add = not briefing.step and 0 < len(planned) < MOST_TURNS and not planned[-1].accusation
    chips = {
        row.card: Chip(
            row.card,
            edition.short(row.card),
            _known(view, voice, row, marks.get(row.card, {})),
            cleared=row.holder not in (None, ENVELOPE),
        )
        for row in book.rows
    }
    stops = [ahead.place for ahead in accumulate(planned, view_after, initial=view)][1:]
    routes = (
        planned_route(view, stops),
        *(offered_routes(view, view.place, "data-route") if moving else ()),
        *(offered_routes(view, stops[-1], "data-onward") if may_add else ()),
    )
    return TurnChoices(
        decks={kind: [chips[card] for card in deck] for kind, deck in edition.decks.items()},
        rooms=[_room(view, briefing, chips[room]) for room in edition.rooms] if moving else [],
        squares=sorted(edition.board.squares.intersection(view.reach), key=lambda s: (s[0], int(s[1:]))),
        keys=[*_keys(view)] if moving and briefing.key_holder == view.me else [],
        chosen=chosen,
        routes="".join(routes),
        may_suggest=briefing.step != "close",
        may_roll=briefing.must_roll and not briefing.boxed_in,
        may_end=briefing.boxed_in or (turn.seat == view.me and not turn.over and bool(turn.moved_by)),
        may_add=may_add,
    )


def chosen_in(plan: TurnOrders | None) -> dict[str, str]:
    """A plan as the form would have sent it."""
    if not plan:
        return {}
    chosen = dict(zip(("room",), plan.ways, strict=False))
    chosen |= zip(("suspect", "weapon"), plan.suggestion or (), strict=False)
    chosen["key"] = f"lock {plan.lock}" if plan.lock else f"unlock {plan.unlock}" if plan.unlock else ""
    return chosen | ({"if_undisproved": "on"} if plan.accuse_if_undisproved else {})


def _known(view: SeatView, voice: Voice, row: Row, pencilled: Mapping[str, str]) -> str:
    """No more than the notebook holds, so that its level is kept."""
    if row.holder:
        words = {view.me: _("yours"), ENVELOPE: _("in the envelope"), FACE_UP: _("face up")}
        return words.get(row.holder) or _("held by {who}").format(who=_called(voice, row.holder))
    others = {holder: cell.mark for holder, cell in row.cells.items() if holder not in (view.me, ENVELOPE)}
    maybe = [h for h, mark in others.items() if mark == "one_of" or (mark == "unknown" and pencilled.get(h) == "yes")]
    lacking = [holder for holder, mark in others.items() if mark == "has_not"]
    notes = [percent(row.chance)] if row.chance else []
    if maybe:
        notes.append(_("maybe {who}").format(who=_called(voice, *maybe)))
    elif lacking:
        notes.append(_("not {who}").format(who=_called(voice, *lacking)))
    return " · ".join(notes)


def _called(voice: Voice, *holders: str) -> str:
    """A seat that goes by its suspect's name drops the title."""
    edition, names = voice.edition, map(voice.name, holders)
    assert edition
    short = {edition.name(suspect): edition.short(suspect) for suspect in edition.suspects}
    return ", ".join(short.get(name, name) for name in names)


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
    return chip._replace(way=way, near=near, shut=shut and not (planning or near))


def _keys(view: SeatView) -> Iterator[Chip]:
    table, edition = view.table, view.edition
    occupied = {table.tokens[seat] for seat in table.seats}
    for room in edition.rooms:
        if room in table.locked:
            yield Chip(f"unlock {room}", Words(edition).fill(_("Unlock {room:the}"), room=room))
        elif room not in occupied and len(table.locked) < MOST_LOCKED:
            yield Chip(f"lock {room}", Words(edition).fill(_("Lock {room:the}"), room=room))
