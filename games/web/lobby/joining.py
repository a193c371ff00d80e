"""Coming to a game from outside: by the link that a host shares, or to take a seat that is offered."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games import links, store
from games.models import Address
from games.models.lobby import Handover, Lobby
from games.services.desk import open_desk
from games.services.lobby import dealing, handovers, inviting, signing_in
from games.services.lobby.gathering import Gathering, gather
from games.services.people import address_for, clean_name
from games.services.refused import Refused
from games.web.lobby import visitor
from games.web.lobby.waiting_room import table_of
from games.web.visit import clean_key


def by_link(request: HttpRequest, key: str) -> HttpResponse:
    lobby = get_object_or_404(Lobby, share_key=clean_key(key), confirmed=True)
    gathering, me, refused = Gathering(lobby.game, lobby), visitor.signed_in(request), None
    if not gathering.is_open:
        return visitor.show(request, "over", game=lobby.game)
    if request.method == "POST":
        try:
            visitor.throttle(request, "join")
            return _knock(request, lobby, me)
        except Refused as fault:
            refused = fault
    return visitor.show(request, "join", refused, me=me, **table_of(gathering))


def _knock(request: HttpRequest, lobby: Lobby, me: Address | None) -> HttpResponse:
    name = clean_name(visitor.field(request, "name"))
    with gather(lobby.game_id) as gathering:
        address = me or address_for(visitor.field(request, "email"), name)
        signing_in.note_time_zone(address, visitor.field(request, "zone"), proven=bool(me))
        guest = inviting.knock(gathering, address, name, proven=bool(me))
        if not me:
            return visitor.to_inbox(request, address.email, "join")
        if not guest:
            raise Refused("removed", "You cannot join this game.")
        dealing.answer(gathering, guest, yes=True)
    return redirect(links.lobby(guest.link_key))


def take_seat(request: HttpRequest, key: str) -> HttpResponse:
    offer, refused = get_object_or_404(Handover, link_key=clean_key(key)), None
    if request.method == "POST":
        try:
            with open_desk(offer.game_id) as desk:
                if visitor.field(request, "do") != "accept":
                    handovers.decline(desk, offer)
                    return redirect(request.path)
                player = handovers.accept(desk, offer)
            signing_in.note_time_zone(offer.address, visitor.field(request, "zone"), proven=True)
            return redirect(links.seat(player.link_key))
        except Refused as fault:
            refused = fault
    suspect = store.edition_of(offer.game).name(offer.seat.suspect)
    is_open = handovers.is_open(offer) and not offer.game.ended
    return visitor.show(request, "take_seat", refused, offer=offer, suspect=suspect, is_open=is_open)
