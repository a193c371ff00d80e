"""The host's page of a game that has begun. It is built from what a spectator sees, so it holds no secret."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.text import capfirst
from msgspec.structs import replace

from games import store
from games.links import absolute
from games.models import Game, Hold, Player
from games.models.lobby import bot_name
from games.services import dispatch
from games.services.hosting import handovers, powers
from games.services.hosting.newcomers import is_bouncing
from games.services.hosting.replacements import is_vacant
from games.web.keys import clean_key, find_player
from games.web.lobby import visitor
from games.web.lobby.forms import FOR_A_HOST, action_form
from games.web.seat_context import SeatContext
from games.words import listing

EXTENSIONS = (4, powers.USUAL_EXTENSION, 42)


def from_seat(request: HttpRequest, key: str) -> HttpResponse:
    player = find_player(key)
    if not player or not player.address or player.address != player.game.host or player.address.person.banned:
        raise Http404
    return _page(request, player.game, player)


def signed_in(request: HttpRequest, game_id: str) -> HttpResponse:
    me = visitor.signed_in(request)
    if not me:
        return redirect("sign-in")
    game = get_object_or_404(Game.objects.exclude(started=None), id=clean_key(game_id), host=me)
    return _page(request, game, game.players.filter(address=me, left="").first())


def _page(request: HttpRequest, game: Game, player: Player | None) -> HttpResponse:
    assert game.host
    form = action_form(request.POST, FOR_A_HOST)
    if visitor.takes(request, form):
        answer = dispatch.from_address(game.host, game.id, form.orders, form.origin)
        if visitor.settled(request, game, answer):
            return redirect(request.path)
    here, watch = SeatContext(game), reverse("watch", args=[game.watch_key])
    seats = _seats(here, request.POST.get("do", ""))
    with timezone.override(player.zone if player else game.zone):
        return visitor.show(
            request,
            "host",
            game=game,
            edition=store.edition_of(game),
            seats=seats,
            waited_for=listing([seat["name"] for seat in seats if seat["awaited"]]),
            deadlines=sorted({seat["due"] for seat in seats if seat["awaited"] and seat["due"]}),
            in_rounds=game.house_rules.in_rounds,
            may_switch=not replace(game.house_rules, rounds="daily").clash(),
            has_deadline=any(seat["due"] for seat in seats),
            can_nudge=any(seat["awaited"] and not (player and player.seat.suspect == seat["id"]) for seat in seats),
            paused=here.paused,
            own_pause=any(hold.reason == Hold.Reason.HOST and not hold.ends for hold in here.holds),
            extensions=EXTENSIONS,
            usual=powers.USUAL_EXTENSION,
            watch=absolute(watch) or request.build_absolute_uri(watch),
            chat=game.feeds.filter(webhook__club=None).values_list("webhook__service", flat=True).first(),
            seat_link=player and reverse("seat", args=[player.link_key]),
        )


def _seats(here: SeatContext, pressed: str) -> list[dict[str, Any]]:
    """`pressed` is the button of a form that was refused, and comes back open."""
    game, roster, edition = here.game, here.roster, store.edition_of(here.game)
    awaited = set(game.clocks.filter(binding=True).values_list("seat", flat=True))
    offered = {offer.seat_id: offer for offer in handovers.of_the_host(game)}
    return [
        {
            "id": suspect,
            "suspect": edition.name(suspect),
            "name": capfirst(bot_name(seat.bot)) if seat.bot else here.names[suspect],
            "awaited": seat.id in awaited,
            "due": here.deadline_of(suspect),
            "away": not seat.bot and not any(player.present for player in roster.at(suspect)),
            "resigned": bool(seat.bot) and is_vacant(roster, suspect),
            "bouncing": next((player for player in roster.at(suspect) if is_bouncing(player)), None),
            "vacant": not game.ended and is_vacant(roster, suspect),
            "mending": pressed == f"mend {suspect}",
            "replacing": pressed == f"replace {suspect}",
            "offer": offered.get(seat.id),
        }
        for suspect, seat in roster.seats.items()
    ]
