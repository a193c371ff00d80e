"""Remedies for a player whom our mail does not reach."""

from django.db.models import Max
from django.utils import timezone

from games.models import Address, Mail, Player
from games.services.accounts.people import clean_email
from games.services.gameplay.absence import bring_back
from games.services.gameplay.transaction import LockedGame
from games.services.gameplay.turns import open_question
from games.services.hosting.addresses import mend
from games.services.hosting.newcomers import seat_of
from games.services.hosting.replacements import invite_replacement
from games.services.moderation.moderators import Moderator, mailbox, mailboxes_of
from games.services.moderation.remedies.base import Remedy, Terms, player_at
from games.services.refused import Refused


class Resend(Remedy, frozen=True):
    player: int

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        player = player_at(locked, self.player)
        if not player.address:
            raise Refused("no_address", f"{player.name} is a partner by name alone, and has no address.")
        if player.absence == Player.Absence.UNSUBSCRIBED or player.address.standing == Address.Standing.COMPLAINED:
            raise Refused("unsubscribed", f"{player.name} has asked for no more mail. Any order of theirs undoes that.")
        effects = [
            f"{player.name} gets a fresh mail, with the hand, the board and the news since they last replied.",
            "Whatever they are asked gets a full clock again.",
        ]
        if player.absence and player.absence != Player.Absence.AWAY:
            effects.append("They no longer count as absent, so the stand-in waits for them again.")
        return Terms(f"send {player.name} their mail again", tuple(effects))

    def apply(self, locked: LockedGame) -> None:
        player = player_at(locked, self.player)
        if player.absence != Player.Absence.AWAY:
            bring_back(locked, player)
        answered = player.mails.filter(replies__outcome="accepted").aggregate(last=Max("as_of"))["last"]
        player.told_event = -1 if answered is None and player.present else answered or 0
        # A player's mail goes out in order, so one that waits for its next try would hold this one up.
        player.mails.filter(state=Mail.State.QUEUED).exclude(error="").update(due_at=timezone.now())
        locked.drop_clocks(player.seat.suspect)
        locked.update_for(player).question = open_question(player)


class Mend(Remedy, frozen=True):
    needs_a_yes = True

    player: int
    email: str

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        player, email = player_at(locked, self.player), clean_email(self.email)
        if player.id not in moderator.own:
            _require_stranger(moderator, email)
        effects = (
            f"{email} is asked to confirm, and nothing changes until it does.",
            "Then the old address is told, and its link and reply addresses stop working.",
        )
        seen = f"Whoever reads {email} sees the hand and notebook of {player.name}."
        return Terms(f"send the mail of {player.name} to a new address", effects, (seen,), email)

    def apply(self, locked: LockedGame) -> None:
        mend(locked, player_at(locked, self.player), self.email, by_moderator=True)


class Replace(Remedy, frozen=True):
    needs_a_yes = True

    seat: str
    email: str
    name: str = ""

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        whose, email = locked.live.names[seat_of(locked, self.seat).suspect], clean_email(self.email)
        _require_stranger(moderator, email)
        effects = (
            f"{email} gets one invitation, and nothing changes until it is accepted.",
            f"Then {whose} leaves the game, and the seat's old links, reply addresses and any plan stop working.",
        )
        seen = f"Whoever reads {email} sees the hand and notebook of {whose}."
        return Terms(f"offer the seat of {whose} to a newcomer", effects, (seen,), email)

    def apply(self, locked: LockedGame) -> None:
        invite_replacement(locked, self.seat, self.email, self.name, by_moderator=True)


def _require_stranger(moderator: Moderator, email: str) -> None:
    """Or this would be a look at a hand without the permission."""
    if mailbox(email) in mailboxes_of(moderator.user):
        raise Refused("own_address", "That address is your own. A moderator cannot hand a seat to themselves.")
