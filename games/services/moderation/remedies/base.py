"""What every remedy has. Each is a value, so that it can be previewed, kept for a yes, and applied later."""

from dataclasses import dataclass
from typing import ClassVar

import msgspec

from games.models import Inbound, Player
from games.services.gameplay.transaction import LockedGame
from games.services.moderation.moderators import Moderator
from games.services.refused import Refused


@dataclass(frozen=True)
class Terms:
    """What a remedy would do, in words that the whole table may read."""

    deed: str  # follows "has decided to"
    effects: tuple[str, ...] = ()
    for_good: tuple[str, ...] = ()  # what cannot be unlearned
    address: str = ""  # a new one, for the audit log; it is not announced


class Remedy(msgspec.Struct, frozen=True, tag=str.lower):
    needs_a_yes: ClassVar[bool] = False  # from another player, if the moderator is seated
    while_running: ClassVar[bool] = True
    once_over: ClassVar[bool] = False

    @property
    def action(self) -> str:
        return type(self).__name__.lower()

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        """Changes nothing. Raises Refused."""
        raise NotImplementedError

    def apply(self, locked: LockedGame) -> None:
        """Called after `terms`, on the same desk."""
        raise NotImplementedError


def player_at(locked: LockedGame, player_id: int) -> Player:
    player = locked.roster.player(player_id)
    if not player:
        raise Refused("no_seat", "That player has left the game.")
    return player


def require_no_waiting_reply(locked: LockedGame) -> None:
    if locked.row.inbound.filter(state=Inbound.State.WAITING).exists():
        raise Refused("mail_waits", "A reply has just arrived and has not been read yet. Try again in a moment.")
