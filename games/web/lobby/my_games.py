"""Everything that one address plays or hosts."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import itemgetter

from django.core.paginator import Paginator
from django.db.models import Count, Exists, F, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games import store
from games.models import Address, Game, Hold, Player
from games.models.lobby import Guest
from games.services.lobby.transaction import State
from games.web.lobby import visitor
from games.words import listing

PAGE = 20  # finished games


@dataclass
class Entry:
    game: Game
    link: str
    role: str
    badge: str = ""
    waits: bool = False
    host_link: str = ""
    ended: datetime | None = None
    others: str = ""


def page(request: HttpRequest) -> HttpResponse:
    me = visitor.signed_in(request)
    if not me:
        return redirect("sign-in")
    pauses = Hold.objects.filter(game=OuterRef("game"), reason__in=Hold.PAUSES, ends=None)
    seats = me.players.filter(left="").select_related("game", "seat").annotate(paused=Exists(pauses))
    running = seats.filter(game__status=Game.Status.RUNNING).order_by("-game__started")
    current = [_running(player, player.paused) for player in running] + _only_hosted(me) + _lobbies(me)
    ended = seats.filter(game__status=Game.Status.ENDED).order_by("-game__ended", "-id")
    finished = Paginator(ended, PAGE).get_page(request.GET.get("page"))
    counted = me.players.filter(game__status=Game.Status.ENDED, game__annulled=False, left__in=("", "resigned"))
    record = counted.aggregate(
        played=Count("game", distinct=True), won=Count("id", filter=Q(left="", game__winner=F("seat__suspect")))
    )
    over = [_finished(player) for player in finished]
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
    )


def _name_others(me: Address, shown: list[Entry]) -> None:
    """Titles repeat, so the company tells games apart."""
    entries = {entry.game.id: entry for entry in shown}
    others = Player.objects.filter(game__in=entries, left="").exclude(address=me).order_by("game", "id")
    for game_id, rows in groupby(others.values_list("game", "name"), key=itemgetter(0)):
        entries[game_id].others = listing([name for _, name in rows])


def _role(player: Player) -> str:
    return f"As {store.edition_of(player.game).name(player.seat.suspect)}"


def _host_link(game: Game) -> str:
    return reverse("hosted-game", args=[game.id])


def _running(player: Player, paused: bool) -> Entry:
    game, waits = player.game, player.seat.asked and not paused
    badge = "Paused" if paused else "Your move" if waits else "You are away" if player.absence else ""
    hosts = game.host_id == player.address_id
    return Entry(game, reverse("seat", args=[player.link_key]), _role(player), badge, waits, _host_link(game) * hosts)


def _only_hosted(me: Address) -> list[Entry]:
    games = me.hosted.filter(status=Game.Status.RUNNING).exclude(id__in=me.players.filter(left="").values("game"))
    return [Entry(game, _host_link(game), "As host, with no seat") for game in games.order_by("-started")]


def _lobbies(me: Address) -> list[Entry]:
    mine = Q(state__in=(State.INVITED, State.KNOCKING, State.JOINED)) | Q(game__host=me)
    guests = Guest.objects.filter(mine, address=me, game__status=Game.Status.LOBBY, game__lobby__closed=False)
    entries = []
    for guest in guests.select_related("game__lobby").order_by("-id"):
        hosts = guest.game.host_id == me.id
        waits = not guest.game.lobby.confirmed if hosts else guest.state != State.JOINED
        badge = ("Confirm it" if hosts else "Invited") if waits else "Not begun"
        entries.append(
            Entry(guest.game, reverse("lobby", args=[guest.link_key]), "As host" if hosts else "As guest", badge, waits)
        )
    return entries


def _finished(player: Player) -> Entry:
    game = player.game
    result = "Won" if game.winner == player.seat.suspect else "Lost" if game.winner else "Unsolved"
    badge = "Annulled" if game.annulled else result
    return Entry(game, reverse("review", args=[player.link_key]), _role(player), badge, ended=game.ended)
