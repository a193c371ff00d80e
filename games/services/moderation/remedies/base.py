"""What every remedy has. Each is a value, so that it can be previewed, kept for a yes, and applied later."""

from dataclasses import dataclass
from typing import ClassVar

import msgspec

from games.messages.admin import PlayerHasLeft
from games.messages.deeds import Deed, SeatHolders
from games.models import Player
from games.services.gameplay.transaction import LockedGame
from games.services.moderation.moderators import Moderator
from games.services.refused import Refused
from games.wording import ref
from games.words import Message


@dataclass(frozen=True)
class Terms:
    """What a remedy would do. The whole table may read it."""

    deed: Deed
    effects: tuple[Message, ...] = ()  # beyond those that the deed always has
    for_good: tuple[Message, ...] = ()  # what cannot be unlearned
    email: str = ""  # a new one, for the audit log; it is not announced


class Remedy(msgspec.Struct, frozen=True):
    """Its tag is in proposals, the audit log and the admin's URLs, so it never changes."""

    needs_a_yes: ClassVar[bool] = False  # from another player, if the moderator is seated
    while_running: ClassVar[bool] = True
    once_over: ClassVar[bool] = False

    @classmethod
    def action(cls) -> str:
        return str(cls.__struct_config__.tag)

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        """Changes nothing. Raises Refused."""
        raise NotImplementedError

    def apply(self, locked: LockedGame) -> None:
        """Called after `terms`, under the same lock."""
        raise NotImplementedError


def player_at(locked: LockedGame, player_id: int) -> Player:
    player = locked.roster.player(player_id)
    if not player:
        raise Refused(PlayerHasLeft())
    return player


def holders(locked: LockedGame, suspect: str) -> SeatHolders:
    return SeatHolders(suspect, tuple(map(ref, locked.roster.at(suspect))))
