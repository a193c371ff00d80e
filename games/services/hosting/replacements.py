"""Give a seat in a running game to a newcomer."""

from django.db.models import Max
from django.urls import reverse

from games.models import Player
from games.models.lobby import Handover
from games.outbound.facts import Link, Notice
from games.services.accounts import permissions
from games.services.accounts.people import address_for, clean_name, name_from
from games.services.gameplay import absence
from games.services.gameplay.handlers import require_running
from games.services.gameplay.transaction import LockedGame
from games.services.hosting.newcomers import is_bouncing, require_newcomer, seat_of
from games.services.notifications.mail import outbox
from games.services.refused import Refused
from games.store import Roster
from games.words import listing


def is_vacant(roster: Roster, suspect: str) -> bool:
    """Resigned, absent or bouncing: the seats that a host may give away."""
    seat = roster.seats[suspect]
    if seat.bot:
        return seat.players.exists()
    return all(not player.present or is_bouncing(player) for player in roster.at(suspect))


def invite_replacement(
    locked: LockedGame, suspect: str, email: str, name: str = "", *, by_moderator: bool = False
) -> str:
    """Send one invitation; nothing else changes until it is taken up. Returns a sentence for whoever asked."""
    require_running(locked)
    seat = seat_of(locked, suspect)
    if not by_moderator and not is_vacant(locked.roster, suspect):
        raise Refused(
            "seat_in_use",
            f"{locked.roster.names[suspect]} is still playing. "
            "A host can give away only a seat that is resigned, absent or bouncing.",
        )
    address = address_for(email, name)
    name = clean_name(name or name_from(address.email))
    require_newcomer(locked, address, seat)
    offers = locked.row.handovers.filter(kind=Handover.Kind.REPLACE)
    asked = offers.filter(address=address, state__in=(Handover.State.OPEN, Handover.State.DECLINED))
    if asked.exists() or permissions.has_unsubscribed(address, locked.row):
        raise Refused("invited_already", f"{address.email} has had an invitation to this game, and gets only one.")
    permissions.take_invitation(None if by_moderator else locked.row.host, address)
    offers.filter(seat=seat, state=Handover.State.OPEN).update(state=Handover.State.LAPSED)
    offer = Handover.objects.create(
        game=locked.row, seat=seat, kind=Handover.Kind.REPLACE, address=address, name=name, by_moderator=by_moderator
    )
    outbox.notify(address, "seat_offer", _invitation(locked, offer), game=locked.row)
    whose = locked.live.game.table.edition.name(suspect)
    locked.announce(f"{name} has been invited to take over the seat of {whose}.")
    return f"I have invited {name} ({address.email}). The seat of {whose} is theirs as soon as they accept."


def _invitation(locked: LockedGame, offer: Handover) -> Notice:
    host, suspect = locked.row.host, offer.seat.suspect
    who = "A moderator" if offer.by_moderator or not host else f"{host.person.name} ({host.email})"
    others = listing([locked.roster.names[seat] for seat in locked.roster.seats if seat != suspect])
    return Notice(
        subject="will you take over a seat?",
        paragraphs=(
            f"{who} invites you to take over the seat of {locked.live.game.table.edition.name(suspect)} "
            f"in a game of Clue that is played by email. At the table with you would be {others}.",
            "You would get the seat's cards and notebook, and a mail whenever it is your turn. "
            "If you do nothing, you will hear no more of it.",
        ),
        replies=(("To take the seat", "join"), ("To decline", "no")),
        links=(Link("Answer on the web", reverse("take-seat", args=[offer.link_key])),),
    )


def take_over(locked: LockedGame, offer: Handover) -> Player:
    suspect = offer.seat.suspect
    seat = locked.roster.seats[suspect]
    if not offer.by_moderator and not is_vacant(locked.roster, suspect):
        raise Refused("seat_in_use", f"{locked.roster.names[suspect]} has come back, so the seat is no longer free.")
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
    whose = locked.live.game.table.edition.name(suspect)
    locked.announce(f"{offer.name} has taken over the seat of {whose}.", mail=True)
    said = locked.row.messages.aggregate(last=Max("id"))["last"]
    muted = seat.players.filter(address=offer.address, muted=True).exists()
    newcomer = Player.objects.create(
        game=locked.row, seat=seat, name=offer.name, address=offer.address, told_message=said, muted=muted
    )
    locked.roster.players.append(newcomer)
    locked.update_for(newcomer).remarks.append(f"You have taken over the seat of {whose}, with its cards and notebook.")
    locked.reseat()
    return newcomer


def _tell_predecessor(locked: LockedGame, player: Player, offer: Handover) -> None:
    if player.absence != Player.Absence.UNSUBSCRIBED and player.address != offer.address:
        who = "a moderator" if offer.by_moderator else "the host"
        text = f"{offer.name} has taken over your seat, invited by {who}. Your link and earlier mails no longer work."
        notice = Notice(subject="your seat has a new player", paragraphs=(text,))
        outbox.notify(player.address, "farewell", notice, game=locked.row)
