"""One moment of a finished game, for the replay: the board as it then stood, and what happened, cards and all."""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from itertools import takewhile
from typing import NamedTuple

from games.deduction.hindsight import chapters
from games.display.narration import story
from games.rules import events as e
from games.rules.table import fold
from games.rules.view import SeatView
from games.rules.voice import Voice
from games.words import gettext as _


class Scene(NamedTuple):
    view: SeatView  # for drawing the board
    lines: list[str]


def scene(view: SeatView, names: Mapping[str, str], at: int) -> Scene:
    """`view` is an open view, and `at` counts moments."""
    *earlier, chapter = chapters(view)[: at + 1]
    before = [event for events in earlier for event in events if event.audience is None]
    # An undone turn is shown as it was played, and not as the rewind left it.
    played = [*before, *takewhile(lambda event: not isinstance(event, e.Rewound), chapter)]
    then = replace(view, table=reduce(fold, e.in_force(played), view.start))
    if not at:
        return Scene(then, [_("The cards are dealt, and three are in the envelope.")])
    told = replace(view, events=(*before, *(event for event in chapter if not isinstance(event, e.Peeked))))
    voice = Voice(view, names)
    lines = [line for entry in story(told, names, chapter[0].n - 1) for line in entry.lines]
    if not any(isinstance(event, e.Moved | e.Stayed | e.Accused | e.TurnEnded) for event in chapter):
        lines.insert(0, voice.fill(_("{who:who} had yet to move."), who=then.table.turn.seat))
    peeks = (event for event in chapter if isinstance(event, e.Peeked))
    lines += (voice.fill(_("{who:who} looked in the envelope."), who=peek.seat) for peek in peeks)
    return Scene(then, lines)
