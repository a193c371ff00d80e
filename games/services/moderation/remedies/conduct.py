"""Remedies for how someone behaves at the table."""

from games.messages import admin as a
from games.messages import deeds
from games.messages import remedies as m
from games.models import ChatMessage, Hold, Player
from games.services import notifications
from games.services.gameplay import absence, holds
from games.services.gameplay.transaction import LockedGame
from games.services.hosting.powers import host_is_removed
from games.services.moderation.moderators import Moderator
from games.services.moderation.remedies.base import Remedy, Terms, player_at
from games.services.refused import Refused
from games.wording import ref
from games.words import Message


class Hide(Remedy, frozen=True, tag="hide"):
    once_over = True

    message: int

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        said = locked.row.messages.filter(id=self.message, channel=ChatMessage.Channel.SAY, hidden=False).first()
        if not said or not said.player:
            raise Refused(a.NothingToHide())
        return Terms(deeds.ToHide(ref(said.player)), for_good=(m.SentMailKeepsIt(),))

    def apply(self, locked: LockedGame) -> None:
        locked.row.messages.filter(id=self.message).update(hidden=True)


class Mute(Remedy, frozen=True, tag="mute"):
    once_over = True

    player: int

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        player = player_at(locked, self.player)
        if player.muted:
            raise Refused(a.PersonIsAlready(ref(player), "muted"))
        return Terms(deeds.ToMute(ref(player)))

    def apply(self, locked: LockedGame) -> None:
        _set_muted(player_at(locked, self.player), True)


class Unmute(Remedy, frozen=True, tag="unmute"):
    once_over = True

    player: int

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        player = player_at(locked, self.player)
        if not player.muted:
            raise Refused(a.PersonIsNot(ref(player), "muted"))
        return Terms(deeds.ToUnmute(ref(player)))

    def apply(self, locked: LockedGame) -> None:
        _set_muted(player_at(locked, self.player), False)


def _set_muted(player: Player, muted: bool) -> None:
    player.muted = muted
    player.save(update_fields=["muted"])


class RemovePlayer(Remedy, frozen=True, tag="remove"):
    player: int

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        player = player_at(locked, self.player)
        partnered = bool(_partners(locked, player))
        effects: list[Message] = [m.WouldLeaveSeat(partnered)]
        if player.address and [p for p in locked.roster.players if p.address == locked.row.host] == [player]:
            effects.append(m.WouldLoseHosting())
        if not partnered and locked.live.contenders == (player.seat.suspect,):
            effects.append(m.WouldLeaveOnlyBots())
        return Terms(deeds.ToRemove(ref(player)), tuple(effects))

    def apply(self, locked: LockedGame) -> None:
        player = player_at(locked, self.player)
        remarks = locked.updates.pop(player.id).remarks if player.id in locked.updates else []
        farewell = m.RemovedByModerator(tuple(map(ref, _partners(locked, player))), tuple(remarks))
        absence.leave(locked, player, Player.Leaving.REMOVED)
        if host_is_removed(locked):
            holds.lift(locked, Hold.Reason.HOST)
        if player.absence != Player.Absence.UNSUBSCRIBED:
            notifications.notify(player.address, farewell, game=locked.row)


def _partners(locked: LockedGame, player: Player) -> list[Player]:
    return [other for other in locked.roster.at(player.seat.suspect) if other != player and other.address]
