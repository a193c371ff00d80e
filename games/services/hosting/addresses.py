"""Send a player's mail somewhere else, or give them a new link."""

from games.messages import handovers as say
from games.models import Address, Player
from games.models.lobby import Handover
from games.services import notifications
from games.services.accounts import permissions, rate_limits
from games.services.accounts.people import address_for
from games.services.gameplay import absence
from games.services.gameplay.handlers import require_running
from games.services.gameplay.transaction import LockedGame
from games.services.hosting.newcomers import change_locks, is_bouncing, offering_host, require_new_address
from games.services.refused import Refused
from games.wording import ref
from games.words import Message

CHANGES_A_DAY = 5  # of one player's address, and of their link


def mend(locked: LockedGame, player: Player, email: str, *, by_moderator: bool = False) -> Message:
    """Ask the new address to confirm; nothing changes until it does. Returns the answer for whoever asked."""
    require_running(locked)
    if not by_moderator and not is_bouncing(player):
        raise Refused(say.NotBouncing(ref(player)))
    offer = _ask(locked, player, email, Handover.Kind.MEND, by_moderator)
    locked.announce(say.NewAddressGiven(ref(player), by_moderator))
    return say.MendAsked(ref(player), ref(offer.address))


def move(locked: LockedGame, player: Player, email: str) -> Message:
    """At the player's own word."""
    require_running(locked)
    offer = _ask(locked, player, email, Handover.Kind.MOVE, by_moderator=False)
    return say.MoveAsked(ref(offer.address))


def _ask(locked: LockedGame, player: Player, email: str, kind: Handover.Kind, by_moderator: bool) -> Handover:
    address = address_for(email, player.name)
    require_new_address(locked, address, player)
    if not rate_limits.take("change address", player.id, CHANGES_A_DAY):
        raise Refused(say.TooManyAddresses(CHANGES_A_DAY))
    permissions.require_prompt(address, locked.row)
    player.handovers.filter(state=Handover.State.OPEN).update(state=Handover.State.LAPSED)
    offer = Handover.objects.create(
        game=locked.row,
        seat=player.seat,
        player=player,
        kind=kind,
        address=address,
        former=player.address,
        name=player.name,
        by_moderator=by_moderator,
    )
    notice = say.ConfirmAddress(offer.link_key, offering_host(offer), ref(player), by_moderator)
    notifications.notify(address, notice, game=locked.row)
    return offer


def switch(locked: LockedGame, offer: Handover) -> Player:
    """The new address has confirmed."""
    player = locked.roster.player(offer.player_id)
    if not player:
        raise Refused(say.SeatChangedHands())
    if offer.kind == Handover.Kind.MEND and not offer.by_moderator and not is_bouncing(player):
        raise Refused(say.OldAddressWorks())
    old, new = player.address, offer.address
    require_new_address(locked, new, player)
    notifications.withdraw(player=player)
    change_locks(player)
    player.questions.update(open=False)
    if old:
        _leave_behind(locked, player, old, offer)
    player.address, player.told_event = new, -1  # so that the whole position is sent again
    player.save(update_fields=["address", "told_event"])
    absence.bring_back(locked, player)
    if offer.kind == Handover.Kind.MEND:
        locked.drop_clocks(player.seat.suspect)
    locked.announce(say.MailMoved(ref(player)), mail=offer.kind == Handover.Kind.MEND)
    locked.update_for(player).remarks = [say.MailComesHere()]
    return player


def _leave_behind(locked: LockedGame, player: Player, old: Address, offer: Handover) -> None:
    new = offer.address
    if not new.players.exists():
        for setting in ("time_zone", "quiet_start", "quiet_end", "mail_amount"):
            setattr(new.person, setting, getattr(old.person, setting))
        new.person.save()
    if locked.row.host == old:
        locked.row.host = new
        locked.row.save(update_fields=["host"])
    if player.absence != Player.Absence.UNSUBSCRIBED:
        notifications.notify(old, say.AddressChanged(ref(player), ref(new)), game=locked.row)


def new_link(locked: LockedGame, player: Player, *, by_mail: bool) -> Message:
    if not rate_limits.take("new link", player.id, CHANGES_A_DAY):
        raise Refused(say.TooManyLinks(CHANGES_A_DAY))
    change_locks(player)
    if by_mail:  # the answer carries the link
        return say.LinkReplaced()
    notifications.notify(player.address, say.YourNewLink(player.link_key), game=locked.row, player=player)
    return say.NewLinkMailed()
