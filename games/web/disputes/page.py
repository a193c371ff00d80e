"""A player's page for disputes: open one, add to it, release a mail, and read the ruling."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from games.display.narration import story
from games.models import Inbound, Player
from games.models.moderation import Dispute, Statement
from games.services.gameplay.handlers import Done
from games.services.moderation import disputes, evidence, own_words
from games.services.refused import Refused
from games.web.disputes.released import typed_in
from games.web.keys import find_player, number
from games.web.seat_context import SeatContext
from games.wording import words_for

MAILS_OFFERED = 6


@dataclass(frozen=True)
class Case:
    """A dispute as one player may see it."""

    dispute: Dispute
    theirs: bool
    about: list[str]
    exchange: list[tuple[Statement, str]]
    awaited: bool
    mails: list[tuple[Inbound, str, str]]  # that they could release, with what was typed and how it was read
    seated: dict[str, str]
    has_written: bool


@require_http_methods(["GET", "HEAD", "POST"])
def dispute(request: HttpRequest, key: str) -> HttpResponse:
    player = find_player(key)
    if not player:
        raise Http404
    refusal = ""
    if request.method == "POST":
        try:
            messages.success(
                request, " ".join(map(words_for(player.game, player, on_page=True), _take(player, request.POST).says))
            )
            return redirect(request.path)
        except Refused as refused:
            refusal = str(refused)
    here = SeatContext(player.game, player)
    cases = [_case(here, player, each) for each in player.game.disputes.order_by("-id")[:20]]
    event = number(request.POST.get("event") or request.GET.get("event"))
    about = _about(here, event)
    context = {
        "player": player,
        "seat_path": reverse("seat", args=[player.link_key]),
        "cases": cases,
        "may_open": not any(case.theirs and case.dispute.unsettled for case in cases),
        "came_to_open": bool(about or not cases or (refusal and "dispute" not in request.POST)),
        "event": event if about else None,
        "about": about,
        "seated": _seated(player, None),
        "refusal": refusal,
        "typed": request.POST.get("text", ""),
        "warning": disputes.WARNING,
        "longest": own_words.LONGEST,
        "now": timezone.now(),
    }
    with timezone.override(player.zone):
        return render(request, "games/disputes/page.html", context, status=422 if refusal else 200)


def _take(player: Player, form: QueryDict) -> Done:
    with disputes.locked_for(player) as (locked, player):
        case = locked.row.disputes.filter(id=number(form.get("dispute")) or 0).first()
        if not case:
            case, done = disputes.open_dispute(locked, player, form.get("text", ""), number(form.get("event")))
        elif "mail" in form:
            done = evidence.release(player, case, number(form.get("mail")) or 0)
        elif "text" in form:
            done = disputes.add_words(locked, player, case, form.get("text", ""))
        else:
            done = Done("The moderators at this table can now read what you write in this dispute.")
        told = [user.id for user in disputes.kept_from(player, case) if str(user.id) in form.get("share", "").split()]
        if told:
            disputes.share(player, case, told)
    return done


def _about(here: SeatContext, event: int | None) -> list[str]:
    entries = story(here.view, here.names) if event else []
    return next((entry.lines for entry in reversed(entries) if event and entry.n <= event <= entry.last), [])


def _seated(player: Player, case: Dispute | None) -> dict[str, str]:
    users = disputes.kept_from(player, case)
    return {"text": disputes.about_seated(users), "ids": " ".join(str(user.id) for user in users)} if users else {}


def _case(here: SeatContext, player: Player, case: Dispute) -> Case:
    exchange = list(disputes.readable_by(player, case))
    theirs, written = case.player_id == player.id, any(s.kind in disputes.THEIRS for s in exchange)
    may_release = case.unsettled and not evidence.has_released(player, case)
    mails = evidence.own_mails(player).exclude(orders="dispute")[:MAILS_OFFERED] if may_release else []
    return Case(
        dispute=case,
        theirs=theirs,
        about=_about(here, case.event) if theirs and case.event_named else [],
        exchange=[(s, typed_in(s.inbound) if s.kind == Statement.Kind.MAIL else s.text) for s in exchange],
        awaited=case.unsettled and player in disputes.awaited(case),
        mails=[(mail, typed_in(mail), evidence.read_back(mail)) for mail in mails],
        seated=_seated(player, case) if case.unsettled else {},
        has_written=written,
    )
