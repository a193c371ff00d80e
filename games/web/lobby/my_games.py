"""Everything that one address plays or hosts."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Exists, F, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from games import store, waiting
from games.models import Address, Game, Player
from games.models.lobby import Guest, Handover
from games.services.gameplay.holidays import now_for
from games.services.hosting import handovers
from games.services.lobby.transaction import State
from games.web.lobby import visitor
from games.wording import GameWords
from games.words import listing

PAGE = 20  # finished games


@dataclass
class GameEntry:
    game: Game
    link: str
    role: str
    badge: str = ""
    waits: bool = False
    host_link: str = ""
    ended: datetime | None = None
    others: str = ""
    won: bool = False
    due: str = ""


def page(request: HttpRequest) -> HttpResponse:
    me = visitor.signed_in(request)
    if not me:
        return redirect("sign-in")
    seats = me.players.filter(left="").select_related("game", "seat")
    current = [*map(_running, waiting.places_of(me)), *_only_hosted(me), *_lobbies(me), *_offers(me)]
    mine = Q(id__in=seats.values("game")) | Q(id__in=me.hosted.values("id"))
    ended = Game.objects.filter(mine, status=Game.Status.ENDED).order_by("-ended", "-id")
    finished = Paginator(ended, PAGE).get_page(request.GET.get("page"))
    counted = me.players.filter(game__status=Game.Status.ENDED, game__annulled=False, left__in=("", "resigned"))
    record = counted.aggregate(
        played=Count("game", distinct=True), won=Count("id", filter=Q(left="", game__winner=F("seat__suspect")))
    )
    played = {player.game_id: player for player in seats.filter(game__in=list(finished))}
    over = [_finished(game, played.get(game.id)) for game in finished]
    _name_others(me, current + over)
    return visitor.show(
        request,
        "my_games",
        me=me,
        waiting=[entry for entry in current if entry.waits],
        others=[entry for entry in current if not entry.waits],
        finished=over,
        pages=finished,
        **record,
        **_holiday(me),
    )


def next_game(request: HttpRequest) -> HttpResponse:
    me = visitor.signed_in(request)
    first = next((place.player for place in waiting.places_of(me) if place.waits), None) if me else None
    return redirect("seat", first.link_key) if first else redirect("my-games")


def _holiday(me: Address) -> dict[str, Any]:
    person, today = me.person, now_for(me).date()
    if not (person.holiday_back and person.holiday_ends_after(today)):
        return {"today": today}
    days = {"first": max(person.holiday_first or today, today), "last": person.holiday_back - timedelta(days=1)}
    return {"today": today, "holiday": days}


def _name_others(me: Address, shown: list[GameEntry]) -> None:
    """Titles repeat, so the players tell games apart."""
    entries = {entry.game.id: entry for entry in shown}
    others = Player.objects.filter(game__in=entries, left="").exclude(address=me).order_by("game", "id")
    for game_id, rows in groupby(others.values_list("game", "name"), key=itemgetter(0)):
        entries[game_id].others = listing([name for _, name in rows])


def _role(holder: Player | Handover) -> str:
    return _("As {suspect}").format(suspect=store.edition_of(holder.game).name(holder.seat.suspect))


def _host_link(game: Game) -> str:
    return reverse("hosted-game", args=[game.id])


def _running(place: waiting.Place) -> GameEntry:
    player, paused, game, waits = place.player, place.paused, place.player.game, place.waits
    badge = _("Paused") if paused else _("Your move") if waits else _("You are away") if player.absence else ""
    hosts = game.host_id == player.address_id
    due = GameWords(zone=player.zone).as_deadline(place.due) if waits and place.due else ""
    link = reverse("seat", args=[player.link_key])
    return GameEntry(game, link, _role(player), badge, waits, _host_link(game) * hosts, due=due)


def _only_hosted(me: Address) -> list[GameEntry]:
    games = me.hosted.filter(status=Game.Status.RUNNING).exclude(id__in=me.players.filter(left="").values("game"))
    return [GameEntry(game, _host_link(game), _("As host, with no seat")) for game in games.order_by("-started")]


def _lobbies(me: Address) -> list[GameEntry]:
    mine = Q(state__in=(State.INVITED, State.KNOCKING, State.FULL, State.JOINED)) | Q(game__host=me)
    guests = Guest.objects.filter(mine, address=me, game__status=Game.Status.LOBBY, game__lobby__closed=False)
    answers_due = Exists(Guest.objects.filter(game=OuterRef("game"), state=State.INVITED))
    entries = []
    for guest in guests.select_related("game__lobby").annotate(answers_due=answers_due).order_by("-id"):
        lobby, hosts = guest.game.lobby, guest.game.host_id == me.id
        if hosts:
            starts_itself = lobby.starts_itself and guest.answers_due
            wanted = _("Confirm it") if not lobby.confirmed else "" if starts_itself else _("Start it")
        else:
            wanted = _("Invited") if guest.state in (State.INVITED, State.KNOCKING) else ""
        link, role = reverse("lobby", args=[guest.link_key]), _("As host") if hosts else _("As guest")
        entries.append(GameEntry(guest.game, link, role, wanted or _("Not begun"), waits=bool(wanted)))
    return entries


def _offers(me: Address) -> list[GameEntry]:
    offers = me.handovers.filter(state=Handover.State.OPEN, game__ended=None).select_related("game", "seat")
    return [
        GameEntry(offer.game, reverse("take-seat", args=[offer.link_key]), _role(offer), _("Seat offered"), waits=True)
        for offer in offers.order_by("-id")
        if handovers.is_open(offer)
    ]


def _finished(game: Game, player: Player | None) -> GameEntry:
    if not player:
        badge = _("Annulled") if game.annulled else _("Solved") if game.winner else _("Unsolved")
        link = reverse("watch", args=[game.watch_key])
        return GameEntry(game, link, _("As host, with no seat"), badge, ended=game.ended)
    won = game.winner == player.seat.suspect and not game.annulled
    badge = _("Annulled") if game.annulled else _("Won") if won else _("Lost") if game.winner else _("Unsolved")
    return GameEntry(game, reverse("review", args=[player.link_key]), _role(player), badge, ended=game.ended, won=won)
