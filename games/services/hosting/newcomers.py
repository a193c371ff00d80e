"""What replacing a player and changing an address have in common."""

from games.messages import handovers as say
from games.messages.lobby import NameAndAddress
from games.messages.notices import Purpose
from games.models import Address, Alias, Mail, Player, Seat
from games.models.keys import new_key
from games.models.lobby import Guest, Handover
from games.services.accounts.people import mailbox_of
from games.services.accounts.staff import has_looked
from games.services.gameplay.transaction import LockedGame
from games.services.notifications.push import subscriptions
from games.services.refused import Refused
from games.wording import ref
from games.words import Message


def seat_of(locked: LockedGame, suspect: str) -> Seat:
    if suspect not in locked.roster.seats:
        raise Refused(say.NobodySitsThere(tuple(locked.roster.seats)))
    return locked.roster.seats[suspect]


def offering_host(offer: Handover) -> Message | None:
    host = offer.game.host
    by_host = host and not offer.by_moderator and offer.kind != Handover.Kind.MOVE
    return NameAndAddress(ref(host.person), ref(host)) if host and by_host else None


def is_bouncing(player: Player) -> bool:
    address = player.address
    undeliverable = player.absence == Player.Absence.UNDELIVERABLE
    return address is not None and (address.standing == Address.Standing.BOUNCING or undeliverable)


def require_new_address(locked: LockedGame, address: Address, player: Player) -> None:
    """Players who share an inbox may follow one another to the next."""
    moves = locked.row.handovers.filter(state=Handover.State.TAKEN, former=player.address, address=address)
    if not (player.address and moves.filter(player__address=address, player__left="").exclude(player=player).exists()):
        require_newcomer(locked, address, player.seat)


def require_newcomer(locked: LockedGame, address: Address, seat: Seat) -> None:
    """Refuse an address that has seen another hand in this game, under any spelling or alias that we know of."""
    if has_looked(locked.row, address.email):
        raise Refused(say.AddressHasLooked())
    others = locked.row.players.exclude(seat=seat).exclude(address=None).values_list("address", flat=True)
    moved = locked.row.handovers.filter(state=Handover.State.TAKEN).exclude(seat=seat).values_list("former", flat=True)
    people = Address.objects.filter(id__in=[*others, *filter(None, moved)]).values("person")
    theirs = [*Address.objects.filter(person__in=people), *Alias.objects.filter(person__in=people)]
    if mailbox_of(address.email) in {mailbox_of(str(each)) for each in theirs}:
        raise Refused(say.AddressHasSat(address.email))
    if locked.row.players.filter(address=address, left=Player.Leaving.REMOVED).exists():
        raise Refused(say.AddressWasRemoved(address.email))
    if any(player.address == address for player in locked.roster.players):
        raise Refused(say.AddressHasTheSeat(address.email))


def change_locks(player: Player) -> None:
    """The player's link dies, and so does the reply key of every mail that has left the outbox."""
    player.link_key = new_key()
    player.save(update_fields=["link_key"])
    subscriptions.end_for_seat(player, lost_link=True)
    player.mails.exclude(state=Mail.State.QUEUED).update(revoked=True)
    player.handovers.filter(state=Handover.State.OPEN).update(state=Handover.State.LAPSED)
    if player.address:
        seatless = Mail.objects.filter(game=player.game_id, address=player.address, player=None)
        seatless.exclude(state=Mail.State.QUEUED).update(revoked=True)
        overviews = player.address.mails.filter(kind__in=[each for each in Purpose if each.is_about_all_games])
        overviews.exclude(state=Mail.State.QUEUED).update(revoked=True)
        Guest.objects.filter(game=player.game_id, address=player.address).update(link_key=new_key())
