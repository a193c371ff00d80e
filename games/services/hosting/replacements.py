"""Give a seat in a running game to a newcomer."""

from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from games.messages import handovers as say
from games.messages.lobby import InvitedAlready, NameAndAddress
from games.models import Hold, Player
from games.models.lobby import Handover
from games.services import notifications
from games.services.accounts import permissions
from games.services.accounts.people import address_for, clean_name, name_from
from games.services.gameplay import absence
from games.services.gameplay.handlers import require_running
from games.services.gameplay.transaction import LockedGame
from games.services.hosting.newcomers import is_bouncing, offering_host, require_newcomer, seat_of
from games.services.refused import Refused
from games.store import Roster
from games.wording import ref
from games.words import Message

SILENT_AFTER = timedelta(days=7)  # in a game with no deadlines, where no stand-in ever marks a player absent


def is_vacant(roster: Roster, suspect: str, since: datetime | None = None) -> bool:
    """Resigned, absent, bouncing or silent: the seats that a host may give away. With `since`, all that time."""
    seat, at = roster.seats[suspect], since or timezone.now()
    if seat.bot:
        return seat.players.exists()
    if all(not player.present or _bounced_by(player, at) for player in roster.at(suspect)):
        return True
    waits = [c.since for c in roster.clocks if c.seat_id == seat.id and c.binding and not c.allowed and c.since]
    pauses = [hold.ends or at for hold in roster.holds if hold.reason in Hold.PAUSES and hold.began <= at]
    return bool(waits) and max([min(waits), *pauses]) + SILENT_AFTER <= at


def _bounced_by(player: Player, at: datetime) -> bool:
    return is_bouncing(player) and player.address is not None and (player.address.failing_since or at) <= at


def invite_replacement(
    locked: LockedGame, suspect: str, email: str, name: str = "", *, by_moderator: bool = False
) -> Message:
    """Send one invitation; nothing else changes until it is taken up. Returns the answer for whoever asked."""
    require_running(locked)
    seat = seat_of(locked, suspect)
    if not by_moderator and not is_vacant(locked.roster, suspect):
        raise Refused(say.StillPlaying(suspect))
    address = address_for(email, name)
    name = clean_name(name or name_from(address.email))
    require_newcomer(locked, address, seat)
    offers = locked.row.handovers.filter(kind=Handover.Kind.REPLACE)
    asked = offers.filter(address=address, state__in=(Handover.State.OPEN, Handover.State.DECLINED))
    if asked.exists() or permissions.has_unsubscribed(address, locked.row):
        raise Refused(InvitedAlready(address.email, ""))
    permissions.take_invitation(None if by_moderator else locked.row.host, address)
    offers.filter(seat=seat, state=Handover.State.OPEN).update(state=Handover.State.LAPSED)
    offer = Handover.objects.create(
        game=locked.row, seat=seat, kind=Handover.Kind.REPLACE, address=address, name=name, by_moderator=by_moderator
    )
    others = tuple(other for other in locked.roster.seats if other != suspect)
    notifications.notify(address, say.SeatOffer(offer.link_key, offering_host(offer), suspect, others), game=locked.row)
    locked.announce(say.SeatOffered(ref(offer), suspect))
    return say.ReplacementInvited(NameAndAddress(ref(offer), ref(address)), suspect)


def take_over(locked: LockedGame, offer: Handover) -> Player:
    suspect = offer.seat.suspect
    seat = locked.roster.seats[suspect]
    if not offer.by_moderator and not is_vacant(locked.roster, suspect, offer.created):
        raise Refused(say.HasComeBack(suspect))
    require_newcomer(locked, offer.address, seat)
    before = locked.roster.at(suspect) or list(seat.players.filter(left=Player.Leaving.RESIGNED).order_by("-id")[:1])
    while live := locked.roster.at(suspect):
        absence.leave(locked, live[0], Player.Leaving.REPLACED)
    for player in before:
        _tell_predecessor(locked, player, offer)
    seat.bot, seat.auto, seat.manual, seat.plan_dated = "", None, False, None
    seat.save(update_fields=["bot", "auto", "manual", "plan_dated"])
    seat.handovers.filter(state=Handover.State.OPEN).update(state=Handover.State.LAPSED)
    locked.drop_clocks(suspect)
    locked.announce(say.SeatTakenOver(ref(offer), suspect), mail=True)
    said = locked.row.messages.aggregate(last=Max("id"))["last"]
    muted = seat.players.filter(address=offer.address, muted=True).exists()
    newcomer = Player.objects.create(
        game=locked.row,
        seat=seat,
        name=offer.name,
        address=offer.address,
        told_message=said,
        muted=muted,
        mail_amount=offer.address.person.mail_amount,
    )
    locked.roster.players.append(newcomer)
    locked.update_for(newcomer).remarks.append(say.YouTookOver(suspect))
    locked.reseat()
    return newcomer


def _tell_predecessor(locked: LockedGame, player: Player, offer: Handover) -> None:
    if player.absence != Player.Absence.UNSUBSCRIBED and player.address != offer.address:
        notifications.notify(player.address, say.YouWereReplaced(ref(offer), offer.by_moderator), game=locked.row)
