"""Turn push on and off for a browser: for one seat by its link, or for all games by a sign-in."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from games.models import Address
from games.services.notifications.push import subscriptions
from games.web.app import seats
from games.web.app.installing import needs_https
from games.web.keys import find_player
from games.web.lobby import visitor

COOKIE = "subscription"  # the one that signing out ends; not in the session, which may run out first


@needs_https
@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    """`do` is on, off, key, or nothing. The answer says which games this browser now hears of: seat, all or off."""
    sent = {name: request.POST.get(name, "").replace("\0", "") for name in ("do", "seat", "endpoint", "p256dh", "auth")}
    me, player, endpoint = visitor.signed_in(request), sent["seat"] and find_player(sent["seat"]), sent["endpoint"]
    address = (player and player.address) if sent["seat"] else me
    if not address or address.person.banned:
        raise Http404
    if sent["do"] == "key":
        return JsonResponse({"key": subscriptions.site_key().public})
    seat = player or None
    if sent["do"] == "on" and not subscriptions.subscribe(address, seat, endpoint, sent["p256dh"], sent["auth"]):
        return JsonResponse({"state": "failed"}, status=400)
    if sent["do"] == "off":
        subscriptions.unsubscribe(address, seat, endpoint)
    theirs: dict[int | None, int] = dict(address.subscriptions.filter(endpoint=endpoint).values_list("player", "id"))
    response = JsonResponse({"state": "all" if None in theirs else "seat" if seat and seat.id in theirs else "off"})
    if None in theirs and address == me:
        response.set_signed_cookie(
            COOKIE, str(theirs[None]), max_age=seats.KEPT_FOR, secure=True, httponly=True, samesite="Lax"
        )
    if seat and address != me and (seat.id in theirs or "installed" in request.POST):  # signing out must leave none
        seats.keep(response, seats.known(request, seat.link_key))
    return response


def sign_out(request: HttpRequest, *, unless: Address | None = None) -> None:
    """A push opens a hand, so whoever has this browser next must get none."""
    if subscription_id := request.get_signed_cookie(COOKIE, None):
        subscriptions.end(int(subscription_id), unless)
