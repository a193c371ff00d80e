"""Coming to a game from outside: by the link that a host shares, or to take a seat that is offered."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games import store
from games.models import Address
from games.models.lobby import Handover, Lobby
from games.orders import kinds as o
from games.services import dispatch
from games.services.accounts import sign_in
from games.services.hosting import handovers
from games.services.hosting.orders import AnswerOffer
from games.services.lobby import shared_link
from games.services.lobby.transaction import LockedLobby, State
from games.services.refused import Refused
from games.web.keys import clean_key
from games.web.lobby import visitor
from games.web.lobby.forms import WhoForm, action_form, button
from games.web.lobby.lobby_page import table_of
from games.wording import speak


def by_link(request: HttpRequest, key: str) -> HttpResponse:
    row = get_object_or_404(Lobby, share_key=clean_key(key), confirmed=True)
    lobby, me = LockedLobby(row.game, row), visitor.signed_in(request)
    if not lobby.is_open:
        return visitor.show(request, "over", game=row.game)
    # A phone is passed round, so once its owner is in, the form is for somebody else.
    guest = lobby.guest(me)
    is_in = bool(guest and (guest.state == State.JOINED or lobby.hosts(guest)))
    newcomer = None if is_in else me
    form, throttled = WhoForm(request.POST, newcomer), visitor.too_fast(request, "join")
    if not throttled and visitor.takes(request, form):
        try:
            return _join(request, row, form, me)
        except Refused as refused:
            visitor.refuse(request, row.game, refused.reason)
    own_page = guest if is_in else None
    return visitor.show(request, "join", throttled=throttled, me=newcomer, own_page=own_page, **table_of(lobby))


def _join(request: HttpRequest, row: Lobby, form: WhoForm, me: Address | None) -> HttpResponse:
    email, name, zone = (form.cleaned_data[field] for field in ("email", "name", "zone"))
    if not me or me.email != email:
        shared_link.ask_to_confirm(row.game_id, email, name, zone)
        return visitor.to_inbox(request, email, "join")
    guest = shared_link.let_in(row.game_id, me, name, zone)
    if guest.state != State.JOINED and me != row.game.host:
        visitor.settled(request, row.game, dispatch.from_guest(guest, [o.CallMe(name), o.Join()], form.origin))
    return redirect("lobby", guest.link_key)


def take_seat(request: HttpRequest, key: str) -> HttpResponse:
    offer = get_object_or_404(Handover, link_key=clean_key(key))
    speak(offer.address.person.language)
    accept, decline = AnswerOffer(offer.id, yes=True), AnswerOffer(offer.id, yes=False)
    form = action_form(request.POST, {"accept": button(lambda: accept), "decline": button(lambda: decline)})
    if visitor.takes(request, form):
        sign_in.note_time_zone(offer.address, form.cleaned_data["zone"], proven=False)
        answer = dispatch.from_address(offer.address, offer.game_id, form.orders, form.origin)
        if accept in form.orders and not answer.snag:
            return redirect("seat", offer.seat.players.filter(address=offer.address, left="").latest("id").link_key)
        visitor.settled(request, offer.game, answer)
        return redirect(request.path)
    suspect = store.edition_of(offer.game).name(offer.seat.suspect)
    is_open = handovers.is_open(offer) and not offer.game.ended
    return visitor.show(request, "take_seat", offer=offer, suspect=suspect, is_open=is_open)
