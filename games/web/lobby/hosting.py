"""The host's page of a game that has begun. It is built from the spectator's here, so it holds no secret."""

from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone

from games import store
from games.links import absolute
from games.models import Game, Hold, Player
from games.models.lobby import Handover
from games.orders import kinds as o
from games.services.gameplay.transaction import locked_game
from games.services.hosting import handovers, powers
from games.services.hosting.newcomers import is_bouncing
from games.services.hosting.orders import HostOrder, obey_host
from games.services.hosting.replacements import is_vacant
from games.services.refused import Refused
from games.web.keys import clean_key, find_player
from games.web.lobby import visitor
from games.web.seat_context import SeatContext
from games.wording import words_for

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
    refused = None
    if request.method == "POST":
        try:
            with locked_game(game.id) as locked:
                visitor.only_once(request)
                relink = visitor.field(request, "do") == "relink"
                done = powers.new_watch_link(locked) if relink else obey_host(locked, _order(request))
                if player and player.id in locked.updates and not locked.live.causes:
                    locked.updates[player.id].wanted = False  # the page is their answer
            messages.success(request, words_for(game)(done))
            return redirect(request.path)
        except Refused as fault:
            refused = fault
    here, watch = SeatContext(game), reverse("watch", args=[game.watch_key])
    seats = _seats(here)
    with timezone.override(ZoneInfo(game.host.person.time_zone or settings.CLUE_TIME_ZONE)):
        return visitor.show(
            request,
            "host",
            refused,
            game=game,
            edition=store.edition_of(game),
            seats=seats,
            waited_for=[seat for seat in seats if seat["awaited"]],
            has_deadline=any(seat["due"] for seat in seats),
            can_nudge=any(seat["awaited"] and not (player and player.seat.suspect == seat["id"]) for seat in seats),
            paused=here.paused,
            own_pause=any(hold.reason == Hold.Reason.HOST and not hold.ends for hold in here.holds),
            extensions=EXTENSIONS,
            usual=powers.USUAL_EXTENSION,
            watch=absolute(watch) or request.build_absolute_uri(watch),
            seat_link=player and reverse("seat", args=[player.link_key]),
        )


def _order(request: HttpRequest) -> HostOrder:
    match visitor.field(request, "do").split():
        case ["nudge"]:
            return o.Nudge()
        case ["pause" | "resume" as word]:
            return o.Pause(word == "pause")
        case ["extend"]:
            return o.Extend(next((n for n in EXTENSIONS if str(n) == visitor.field(request, "hours")), 0))
        case ["replace", suspect]:
            return o.Replace(suspect, visitor.field(request, "email"), visitor.field(request, "name"))
        case ["mend", suspect]:
            return o.Mend(suspect, visitor.field(request, "email"))
    raise Refused("no_action", "That button does nothing here.")


def _seats(here: SeatContext) -> list[dict[str, Any]]:
    game, roster, edition = here.game, here.roster, store.edition_of(here.game)
    awaited = set(game.clocks.filter(binding=True).values_list("seat", flat=True))
    offers = game.handovers.filter(state=Handover.State.OPEN, by_moderator=False).exclude(kind=Handover.Kind.MOVE)
    offered = {offer.seat_id: offer for offer in offers.select_related("address") if handovers.is_open(offer)}
    return [
        {
            "id": suspect,
            "suspect": edition.name(suspect),
            "name": f"{seat.bot.capitalize()} bot" if seat.bot else here.names[suspect],
            "awaited": seat.id in awaited,
            "due": here.deadline_of(suspect),
            "away": not seat.bot and not any(player.present for player in roster.at(suspect)),
            "resigned": bool(seat.bot) and is_vacant(roster, suspect),
            "bouncing": next((player for player in roster.at(suspect) if is_bouncing(player)), None),
            "vacant": not game.ended and is_vacant(roster, suspect),
            "offer": offered.get(seat.id),
        }
        for suspect, seat in roster.seats.items()
    ]
