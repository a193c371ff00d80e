"""A member's own page of their club. Its link opens no seat, and tells nothing of a game that is not over."""

from collections import defaultdict
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import Exists, F, OuterRef, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from games import scores
from games.messages.clubs import ClubDetailsMailed
from games.models import Club, Game, Member, Player
from games.models.channels import Webhook
from games.rules.options import PRESETS
from games.services.clubs.standings import standings_of
from games.services.dispatch.links import from_member
from games.services.lobby.notices import house_rules
from games.web.clubs.forms import IN_A_CLUB
from games.web.keys import clean_key
from games.web.lobby import visitor
from games.web.lobby.forms import action_form
from games.web.lobby.new_game import label_of
from games.wording import speak
from games.words import listing

PAGE = 10  # finished games


def page(request: HttpRequest, key: str) -> HttpResponse:
    members = Member.objects.filter(address__person__banned=False).select_related("club", "address__person")
    member, form = get_object_or_404(members, link_key=clean_key(key)), action_form(request.POST, IN_A_CLUB)
    if not member.may_look:
        raise Http404
    person = member.address.person
    speak(person.language or member.club.language)
    if visitor.takes(request, form):
        answer = from_member(member, form.orders, form.origin)
        if visitor.settled(request, None, answer):
            return _onward(request, member, opened=ClubDetailsMailed in map(type, answer.update.remarks))
    context = _inside(request, member) if member.state == Member.State.JOINED else {}
    club = member.club
    with timezone.override(ZoneInfo(person.time_zone or settings.CLUE_TIME_ZONE)):
        return visitor.show(
            request,
            "page" if context else "invitation",
            folder="clubs",
            member=member,
            club=club,
            members=club.joined,
            host=club.hosting_member,
            rules=house_rules(club.house_rules),
            **context,
        )


def _onward(request: HttpRequest, member: Member, opened: bool) -> HttpResponse:
    signed_in = visitor.signed_in(request) == member.address
    if opened and signed_in:
        return redirect("lobby", member.address.guests.filter(game__club=member.club).latest("id").link_key)
    if Member.objects.filter(link_key=member.link_key).exists():
        return redirect(request.path)
    return redirect("my-games" if signed_in else "front")


def _inside(request: HttpRequest, member: Member) -> dict[str, Any]:
    club = member.club
    standings = standings_of(club)
    rivals = {each.member: {rival: wins for rival, *wins in standings.rivals(each.member)} for each in standings.ranked}
    current = club.games.filter(Q(status=Game.Status.RUNNING) | Q(started=None, lobby__closed=False))
    return {
        "standings": standings,
        "head_to_head": [(one, [met.get(other) for other in rivals]) for one, met in rivals.items()],
        "current": list(current.order_by("created")),
        "finished": _finished(club, request.GET.get("page")),
        "invited": club.invited if member.hosts else [],
        "chat": Webhook.objects.filter(club=club).values_list("service", flat=True).first(),
        "presets": [(name, label_of(name)) for name in PRESETS],
    }


def _finished(club: Club, number: str | None) -> dict[str, Any]:
    counts = Exists(scores.counted(Game.objects.filter(id=OuterRef("id"))))
    ended = club.games.filter(status=Game.Status.ENDED).annotate(counts=counts).order_by("-ended", "-id")
    games, winners = Paginator(ended, PAGE).get_page(number), defaultdict(list)
    won = Player.objects.filter(game__in=list(games), left="", seat__suspect=F("game__winner")).order_by("id")
    for game_id, name in won.values_list("game", "name"):
        winners[game_id].append(name)
    return {"page": games, "games": [(game, listing(winners[game.id])) for game in games]}
