"""The answer of an address that was offered a seat in a running game, by mail or on the web."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.messages import handovers as say
from games.models import Address, Game, Player
from games.models.lobby import Handover
from games.services import notifications
from games.services.accounts import permissions
from games.services.gameplay.handlers import require_running
from games.services.gameplay.transaction import LockedGame
from games.services.hosting import addresses, replacements
from games.services.refused import Refused
from games.wording import ref
from games.words import Message

GOOD_FOR = timedelta(days=14)


def is_open(offer: Handover) -> bool:
    return offer.state == Handover.State.OPEN and timezone.now() < offer.created + GOOD_FOR


def of_the_host(game: Game) -> list[Handover]:
    """The open offers that the host has made."""
    offers = game.handovers.filter(state=Handover.State.OPEN, by_moderator=False).exclude(kind=Handover.Kind.MOVE)
    return list(filter(is_open, offers.select_related("address", "seat")))


def withdraw(locked: LockedGame, suspect: str | None) -> Message:
    """Whoever was asked is not written to again: they were told that doing nothing is an answer."""
    offers = [offer for offer in of_the_host(locked.row) if suspect in (None, offer.seat.suspect)]
    seats = tuple(dict.fromkeys(offer.seat.suspect for offer in offers))
    if len(seats) != 1:
        raise Refused(say.WhichOffer(seats) if seats else say.NoOfferOpen())
    for offer in offers:
        offer.state = Handover.State.LAPSED
        offer.save(update_fields=["state"])
    locked.announce(say.OfferWithdrawn(seats[0]))
    return say.OfferWithdrawn(seats[0])


def accept(locked: LockedGame, offer: Handover) -> Player:
    """Raises Refused."""
    offer.refresh_from_db()
    require_running(locked)
    if offer.state == Handover.State.TAKEN:
        raise Refused(say.OfferTakenAlready())
    if not is_open(offer) or offer.address.person.banned:
        raise Refused(say.OfferLapsed())
    permissions.welcome_back(offer.address, locked.row)
    player = (replacements.take_over if offer.kind == Handover.Kind.REPLACE else addresses.switch)(locked, offer)
    offer.state = Handover.State.TAKEN
    offer.save(update_fields=["state"])
    return player


def decline(locked: LockedGame, offer: Handover) -> bool:
    """Returns whether that is news."""
    if not Handover.objects.filter(id=offer.id, state=Handover.State.OPEN).update(state=Handover.State.DECLINED):
        return False
    if offer.kind != Handover.Kind.MOVE and not offer.by_moderator and not locked.over:
        notifications.tell_host(locked.row, say.OfferDeclined(ref(offer.address), offer.seat.suspect))
    return True


@transaction.atomic
def bounced(address: Address) -> None:
    """Our offers to it came back, so whoever made them should not wait for an answer."""
    offers = Handover.objects.filter(address=address, state=Handover.State.OPEN)
    for offer in list(offers):
        if not offers.filter(id=offer.id).update(state=Handover.State.LAPSED) or offer.game.ended:
            continue
        if offer.kind == Handover.Kind.MOVE:
            notifications.notify(offer.former, say.MoveBounced(ref(address)), game=offer.game, player=offer.player)
        elif not offer.by_moderator:
            notifications.tell_host(offer.game, say.OfferBounced(ref(address)))
