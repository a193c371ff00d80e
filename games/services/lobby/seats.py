"""What replacing a player and changing an address have in common."""

from games.models import Address, Alias, Mail, Player, Seat
from games.models.keys import new_key
from games.models.lobby import Guest, Handover
from games.services.desk import Desk
from games.services.moderation.moderators import has_looked
from games.services.people import mailbox_of
from games.services.refused import Refused


def seat_of(desk: Desk, suspect: str) -> Seat:
    if suspect not in desk.company.seats:
        seats = ", ".join(map(desk.sitting.game.table.edition.short, desk.company.seats))
        raise Refused("no_such_seat", f"Nobody sits there. The seats at this table are {seats}.")
    return desk.company.seats[suspect]


def is_bouncing(player: Player) -> bool:
    address = player.address
    undeliverable = player.absence == Player.Absence.UNDELIVERABLE
    return address is not None and (address.standing == Address.Standing.BOUNCING or undeliverable)


def require_new_address(desk: Desk, address: Address, player: Player) -> None:
    """Players who share an inbox may follow one another to the next."""
    moves = desk.row.handovers.filter(state=Handover.State.TAKEN, former=player.address, address=address)
    if not (player.address and moves.filter(player__address=address, player__left="").exclude(player=player).exists()):
        require_newcomer(desk, address, player.seat)


def require_newcomer(desk: Desk, address: Address, seat: Seat) -> None:
    """Refuse an address that has seen another hand in this game, under any spelling or alias that we know of."""
    if has_looked(desk.row, address.email):
        raise Refused("has_looked", "That address belongs to a moderator who has looked at this game's secrets.")
    others = desk.row.players.exclude(seat=seat).exclude(address=None).values_list("address", flat=True)
    moved = desk.row.handovers.filter(state=Handover.State.TAKEN).exclude(seat=seat).values_list("former", flat=True)
    people = Address.objects.filter(id__in=[*others, *filter(None, moved)]).values("person")
    theirs = [*Address.objects.filter(person__in=people), *Alias.objects.filter(person__in=people)]
    if mailbox_of(address.email) in {mailbox_of(str(each)) for each in theirs}:
        raise Refused("has_sat", f"{address.email} belongs to someone who has had another seat in this game.")
    if desk.row.players.filter(address=address, left=Player.Leaving.REMOVED).exists():
        raise Refused("removed", f"A moderator has removed {address.email} from this game.")
    if any(player.address == address for player in desk.company.players):
        raise Refused("same_address", f"{address.email} has that seat already.")


def change_locks(player: Player) -> None:
    """The player's link dies, and so does the reply key of every mail that has left the outbox."""
    player.link_key = new_key()
    player.save(update_fields=["link_key"])
    player.mails.exclude(state=Mail.State.QUEUED).update(revoked=True)
    player.handovers.filter(state=Handover.State.OPEN).update(state=Handover.State.LAPSED)
    if player.address:
        seatless = Mail.objects.filter(game=player.game_id, address=player.address, player=None)
        seatless.exclude(state=Mail.State.QUEUED).update(revoked=True)
        Guest.objects.filter(game=player.game_id, address=player.address).update(link_key=new_key())
