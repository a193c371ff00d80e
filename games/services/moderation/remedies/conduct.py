"""Remedies for how someone behaves at the table."""

from games.models import ChatMessage, Hold, Player
from games.outbound.facts import Notice
from games.services.gameplay import absence, holds
from games.services.gameplay.transaction import LockedGame
from games.services.hosting.powers import host_is_removed
from games.services.moderation.moderators import Moderator
from games.services.moderation.remedies.base import Remedy, Terms, player_at
from games.services.notifications.mail import outbox
from games.services.refused import Refused
from games.wording import words_for


class Hide(Remedy, frozen=True):
    once_over = True

    message: int

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        said = locked.row.messages.filter(id=self.message, channel=ChatMessage.Channel.SAY, hidden=False).first()
        if not said or not said.player:
            raise Refused("no_message", "That message is not at the table, or is hidden already.")
        effects = ("It leaves every page, and mail that has not gone out yet. Moderators can still read it.",)
        return Terms(f"hide a message from {said.player.name}", effects, ("Mail that has gone out still has it.",))

    def apply(self, locked: LockedGame) -> None:
        locked.row.messages.filter(id=self.message).update(hidden=True)


class Mute(Remedy, frozen=True):
    once_over = True

    player: int

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        player = player_at(locked, self.player)
        if player.muted:
            raise Refused("muted", f"{player.name} is muted already.")
        return Terms(f"mute {player.name}", (f"{player.name} can still play, but cannot talk to the table.",))

    def apply(self, locked: LockedGame) -> None:
        _set_muted(player_at(locked, self.player), True)


class Unmute(Remedy, frozen=True):
    once_over = True

    player: int

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        player = player_at(locked, self.player)
        if not player.muted:
            raise Refused("not_muted", f"{player.name} is not muted.")
        return Terms(f"let {player.name} talk to the table again")

    def apply(self, locked: LockedGame) -> None:
        _set_muted(player_at(locked, self.player), False)


def _set_muted(player: Player, muted: bool) -> None:
    player.muted = muted
    player.save(update_fields=["muted"])


class Remove(Remedy, frozen=True):
    player: int

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        player = player_at(locked, self.player)
        partnered = any(other != player and other.address for other in locked.roster.at(player.seat.suspect))
        effects = [
            f"{'Their partners keep' if partnered else 'A bot takes'} the seat, with its hand and notebook.",
            f"The link, reply addresses and any plan of {player.name} stop working. They cannot come back.",
        ]
        if player.address and [p for p in locked.roster.players if p.address == locked.row.host] == [player]:
            effects.append("They lose the host's powers, and any pause of theirs ends.")
        if not partnered and locked.live.contenders == (player.seat.suspect,):
            effects.append("No other person can still win, so the bots will finish the game at once.")
        return Terms(f"remove {player.name} from the game", tuple(effects))

    def apply(self, locked: LockedGame) -> None:
        player = player_at(locked, self.player)
        unsubscribed = player.absence == Player.Absence.UNSUBSCRIBED
        remarks = locked.updates.pop(player.id).remarks if player.id in locked.updates else []
        heir = absence.leave(locked, player, Player.Leaving.REMOVED)
        if host_is_removed(locked):
            holds.lift(locked, Hold.Reason.HOST)
        farewell = (
            f"A moderator has removed you from the game, and {heir} on. Your link and these mails no longer work."
        )
        if not unsubscribed:
            notice = Notice(
                subject="you have been removed", paragraphs=(farewell, *map(words_for(locked.roster), remarks))
            )
            outbox.notify(player.address, "farewell", notice, game=locked.row)
