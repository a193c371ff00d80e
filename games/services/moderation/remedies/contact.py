"""Remedies for a player whom our mail does not reach."""

from django.db.models import Max
from django.utils import timezone

from games.messages import admin as a
from games.messages import deeds
from games.messages import remedies as m
from games.models import Address, Mail, Player
from games.services.accounts.people import clean_email
from games.services.accounts.staff import mailbox, mailboxes_of
from games.services.gameplay.absence import bring_back
from games.services.gameplay.transaction import LockedGame
from games.services.gameplay.turns import open_question
from games.services.hosting.addresses import mend
from games.services.hosting.newcomers import seat_of
from games.services.hosting.replacements import invite_replacement
from games.services.moderation.moderators import Moderator
from games.services.moderation.remedies.base import Remedy, Terms, holders, player_at
from games.services.refused import Refused
from games.wording import ref


class Resend(Remedy, frozen=True, tag="resend"):
    player: int

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        player = player_at(locked, self.player)
        unwanted = player.address and player.address.standing == Address.Standing.COMPLAINED
        if not player.address or unwanted or player.absence == Player.Absence.UNSUBSCRIBED:
            raise Refused(a.GetsNoMail())
        returns = player.absence and player.absence != Player.Absence.AWAY
        return Terms(deeds.ToResend(ref(player)), (m.WouldBePresent(),) if returns else ())

    def apply(self, locked: LockedGame) -> None:
        player = player_at(locked, self.player)
        if player.absence != Player.Absence.AWAY:
            standing = player.address and player.address.standing
            bring_back(locked, player)
            # Only a reply shows that an address which has bounced works again.
            Address.objects.filter(players=player).update(standing=standing)
        answered = player.mails.filter(replies__outcome__in=("accepted", "taken_up")).aggregate(last=Max("as_of"))[
            "last"
        ]
        player.told_event = -1 if answered is None and player.present else answered or 0
        # A player's mail goes out in order, so one that waits for its next try would hold this one up.
        player.mails.filter(state=Mail.State.QUEUED).exclude(error="").update(due_at=timezone.now())
        locked.drop_clocks(player.seat.suspect)
        locked.update_for(player).question = open_question(locked, player)


class MendAddress(Remedy, frozen=True, tag="mend"):
    needs_a_yes = True

    player: int
    email: str

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        player, email = player_at(locked, self.player), clean_email(self.email)
        if player.id not in moderator.own:
            _require_stranger(moderator, email)
        seen = m.AddressSeesHand(email, deeds.SeatHolders(player.seat.suspect, (ref(player),)))
        return Terms(deeds.ToMend(ref(player)), for_good=(seen,), email=email)

    def apply(self, locked: LockedGame) -> None:
        mend(locked, player_at(locked, self.player), self.email, by_moderator=True)


class ReplacePlayer(Remedy, frozen=True, tag="replace"):
    needs_a_yes = True

    seat: str
    email: str
    name: str = ""

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        whose, email = holders(locked, seat_of(locked, self.seat).suspect), clean_email(self.email)
        _require_stranger(moderator, email)
        return Terms(deeds.ToReplace(whose), for_good=(m.AddressSeesHand(email, whose),), email=email)

    def apply(self, locked: LockedGame) -> None:
        invite_replacement(locked, self.seat, self.email, self.name, by_moderator=True)


def _require_stranger(moderator: Moderator, email: str) -> None:
    """Or this would be a look at a hand without the permission."""
    if mailbox(email) in mailboxes_of(moderator.user):
        raise Refused(a.ModeratorsOwnAddress())
