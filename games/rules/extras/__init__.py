"""Additions to the game. Each is a small module behind the one interface here."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Protocol

from games.rules.actions import Action
from games.rules.events import Event
from games.rules.extras.skeleton_key import SkeletonKey
from games.rules.options import Options
from games.words import Reason

if TYPE_CHECKING:
    from games.rules.table import Table


class Extra(Protocol):
    def barred(self, table: "Table", seat: str) -> frozenset[str]:
        """Rooms that the seat cannot enter."""

    def rule_on(self, table: "Table", action: Action) -> tuple[Event, ...] | Reason | None:
        """What comes of an action that is this extra's own; None for any other."""

    def after(self, table: "Table", event: Event) -> Iterable[Event]:
        """What follows from an event, given the table that it left."""


def extras_of(options: Options) -> tuple[Extra, ...]:
    return (SkeletonKey(),) if options.skeleton_key else ()
