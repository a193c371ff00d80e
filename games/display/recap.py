"""The latest events as short items, which a page plays to a reader who has not seen them."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import accumulate
from typing import Literal

from games.display.board_marks import pieces
from games.display.board_routes import Spot, walk
from games.display.narrator import Narrator
from games.rules import choices
from games.rules import events as e
from games.rules.table import Table, fold
from games.rules.view import SeatView
from games.words import gettext as _

MOST_ITEMS = 20


@dataclass(frozen=True)
class Item:
    n: int
    kind: Literal["move", "ask", "shown", "wrong", "right"]
    seat: str
    line: str
    dice: tuple[int, ...] = ()
    cards: tuple[str, ...] = ()
    answers: tuple[tuple[str, bool], ...] = ()  # who was asked, and whether they had a card
    result: str = ""
    moves: str = "{}"  # JSON: for each piece that moves, the spots on its way, measured from where it stands now


def recap(view: SeatView, names: Mapping[str, str]) -> list[Item]:
    """Oldest first, and none from before a rewind."""
    events, narrator = e.in_force(view.events), Narrator(view, names)
    rewound = max((event.n for event in events if type(event) is e.Rewound), default=0)
    starts = [at for at, event in enumerate(events) if event.n > rewound and _opens_an_item(view, event)][-MOST_ITEMS:]
    if not starts:
        return []
    runs = [events[start:end] for start, end in zip(starts, (*starts[1:], None), strict=True)]
    first = reduce(fold, events[: starts[0]], view.start)
    tables = list(accumulate(runs, lambda table, run: reduce(fold, run, table), initial=first))
    spots = [{mark.card: (mark.x, mark.y) for mark in pieces(replace(view, table=t)) if mark.card} for t in tables]
    items = []
    for run, table, before, after in zip(runs, tables, spots, spots[1:], strict=False):
        moves = {
            piece: [[round(x - spots[-1][piece][0]), round(y - spots[-1][piece][1])] for x, y in way]
            for piece, way in _ways(table, run[0], before, after)
        }
        items.append(replace(_item(narrator, table, run), moves=json.dumps(moves, separators=(",", ":"))))
    return items


def _opens_an_item(view: SeatView, event: e.Event) -> bool:
    if type(event) is e.Moved:
        return event.by != "summons"
    return type(event) in (e.Suggested, e.Accused) or (type(event) is e.Shown and event.to == view.seat)


def _ways(
    table: Table, event: e.Event, before: Mapping[str, Spot], after: Mapping[str, Spot]
) -> Iterator[tuple[str, list[Spot]]]:
    """One token may walk. Other pieces are summoned, or make space in a room."""
    for piece in (piece for piece in after if after[piece] != before[piece]):
        way = []
        if type(event) is e.Moved and event.by == "walk" and event.token == piece:
            way = walk(table.edition, table.tokens[piece], event.to, choices.blocked(table, piece))
        yield piece, list(dict.fromkeys((before[piece], *way, after[piece])))


def _item(narrator: Narrator, table: Table, run: Sequence[e.Event]) -> Item:
    say, voice = narrator.say, narrator.voice
    match event := run[0]:
        case e.Moved(token=who, to=place):
            dice = (table.turn.dice or ()) if event.by == "walk" else ()
            on_foot = "entered" if place in table.edition.rooms else "you_walked" if who == voice.reader else "walked"
            how = {"walk": on_foot, "door": "cleared_door"}.get(event.by, "passage")
            return Item(event.n, "move", who, say(how, who=who, room=place, square=place, dice=dice), dice)
        case e.Suggested(seat=who, cards=cards):
            answers = tuple((a.seat, type(a) is e.Disproved) for a in run if isinstance(a, e.Passed | e.Disproved))
            result = "" if any(had for _seat, had in answers) else _("Nobody could disprove it.")
            return Item(event.n, "ask", who, say("asked", who=who, cards=cards), (), cards, answers, result)
        case e.Accused(seat=who, cards=cards):
            kind: Literal["right", "wrong"] = "right" if event.correct else "wrong"
            return Item(event.n, kind, who, say("accused", who=who, cards=cards), (), cards, result=say(kind, who=who))
    assert type(event) is e.Shown
    line = say("shown_later", who=event.seat, to=event.to, card=event.card)
    return Item(event.n, "shown", event.seat, line, cards=(event.card,))
