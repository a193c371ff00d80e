"""Coming to a game from outside: by the link that a host shares, or to take a seat that is offered."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from games import store
from games.models import Address
from games.models.lobby import Handover, Lobby
from games.services.accounts import sign_in
from games.services.accounts.people import address_for, clean_name
from games.services.gameplay.transaction import locked_game
from games.services.hosting import handovers
from games.services.lobby import invitations, start
from games.services.lobby.transaction import LockedLobby, locked_lobby
from games.services.refused import Refused
from games.web.keys import clean_key
from games.web.lobby import visitor
from games.web.lobby.waiting_room import table_of


def by_link(request: HttpRequest, key: str) -> HttpResponse:
    row = get_object_or_404(Lobby, share_key=clean_key(key), confirmed=True)
    lobby, me, refused = LockedLobby(row.game, row), visitor.signed_in(request), None
    if not lobby.is_open:
        return visitor.show(request, "over", game=row.game)
    if request.method == "POST":
        try:
            visitor.throttle(request, "join")
            return _knock(request, row, me)
        except Refused as fault:
            refused = fault
    return visitor.show(request, "join", refused, me=me, **table_of(lobby))


def _knock(request: HttpRequest, row: Lobby, me: Address | None) -> HttpResponse:
    name = clean_name(visitor.field(request, "name"))
    with locked_lobby(row.game_id) as lobby:
        address = me or address_for(visitor.field(request, "email"), name)
        sign_in.note_time_zone(address, visitor.field(request, "zone"), proven=bool(me))
        guest = invitations.knock(lobby, address, name, proven=bool(me))
        if not me:
            return visitor.to_inbox(request, address.email, "join")
        if not guest:
            raise Refused("removed", "You cannot join this game.")
        start.answer(lobby, guest, yes=True)
    return redirect(reverse("lobby", args=[guest.link_key]))


def take_seat(request: HttpRequest, key: str) -> HttpResponse:
    offer, refused = get_object_or_404(Handover, link_key=clean_key(key)), None
    if request.method == "POST":
        try:
            with locked_game(offer.game_id) as locked:
                if visitor.field(request, "do") != "accept":
                    handovers.decline(locked, offer)
                    return redirect(request.path)
                player = handovers.accept(locked, offer)
            sign_in.note_time_zone(offer.address, visitor.field(request, "zone"), proven=True)
            return redirect(reverse("seat", args=[player.link_key]))
        except Refused as fault:
            refused = fault
    suspect = store.edition_of(offer.game).name(offer.seat.suspect)
    is_open = handovers.is_open(offer) and not offer.game.ended
    return visitor.show(request, "take_seat", refused, game=offer.game, offer=offer, suspect=suspect, is_open=is_open)
