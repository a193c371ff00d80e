"""A player's page for disputes: open one, add to it, release a mail, read the ruling, and ask for a second look."""

from dataclasses import dataclass

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from games.display.narration import story
from games.messages.moderation import AskToShare, MindYourCards
from games.models import Inbound, Player
from games.models.moderation import Dispute, Statement
from games.services import dispatch
from games.services.gameplay.handlers import Origin
from games.services.moderation import disputes, evidence, own_words
from games.services.refused import Refused
from games.web.disputes.forms import DisputeForm
from games.web.keys import find_player, number
from games.web.seat_context import SeatContext
from games.words import Message

MAILS_OFFERED = 6


@dataclass(frozen=True)
class PlayersCase:
    """A dispute as one player may see it."""

    dispute: Dispute
    theirs: bool
    about: list[str]
    exchange: list[tuple[Statement, str, list[str]]]  # each with its words, and the part of the story that it is about
    awaited: bool
    mails: list[tuple[Inbound, Message, list[Message]]]  # that they could release: what was typed, how it was read
    consent: AskToShare | None
    has_written: bool


@require_http_methods(["GET", "HEAD", "POST"])
def dispute(request: HttpRequest, key: str) -> HttpResponse:
    if not (player := find_player(key)):
        raise Http404
    seat, refusal = SeatContext(player.game, player), None
    if request.method == "POST":
        if not (form := DisputeForm(request.POST)).is_valid():
            raise BadRequest
        try:
            answer = dispatch.from_seat(player, [form.action()], Origin("web"))
        except Refused:  # the link has just died
            raise Http404 from None
        if not (refusal := answer.snag):
            messages.success(request, " ".join(map(seat.words, answer.update.remarks)))
            return redirect(request.path)
    cases = [_case(seat, player, each) for each in player.game.disputes.order_by("-id")[:20]]
    event = number(request.POST.get("event") or request.GET.get("event"))
    about = _about(seat, event)
    own = next((case for case in cases if case.theirs and case.dispute.unsettled), None)
    context = {
        "player": player,
        "words": seat.words,
        "cases": cases,
        "own": own,
        "came_to_open": bool(about or not cases or (refusal and "dispute" not in request.POST)),
        "event": event if about else None,
        "about": about,
        "consent": own.consent if own else disputes.consent_needed(player, None),
        "reopenable": disputes.reopenable(player),
        "refusal": refusal,
        "typed": request.POST.get("text", ""),
        "warning": MindYourCards(),
        "longest": own_words.LONGEST,
        "now": timezone.now(),
    }
    with timezone.override(player.zone):
        return render(request, "games/disputes/page.html", context, status=422 if refusal else 200)


def _about(seat: SeatContext, event: int | None) -> list[str]:
    entries = story(seat.view, seat.names) if event else []
    return next((entry.lines for entry in reversed(entries) if event and entry.n <= event <= entry.last), [])


def _case(seat: SeatContext, player: Player, case: Dispute) -> PlayersCase:
    def text(statement: Statement) -> str:
        released = statement.kind == Statement.Kind.MAIL
        return seat.words(evidence.typed_in(statement.inbound)) if released else statement.text

    exchange, theirs = list(disputes.readable_by(player, case)), case.player_id == player.id
    may_release = case.unsettled and evidence.may_release(player, case)
    mails = evidence.own_mails(player, case)[:MAILS_OFFERED] if may_release else []
    return PlayersCase(
        dispute=case,
        theirs=theirs,
        about=_about(seat, case.event) if theirs and case.event_named else [],
        exchange=[(statement, text(statement), _about(seat, statement.event)) for statement in exchange],
        awaited=case.unsettled and player in disputes.awaited(case),
        mails=[(mail, evidence.typed_in(mail), evidence.read_back(mail)) for mail in mails],
        consent=disputes.consent_needed(player, case) if case.unsettled else None,
        has_written=any(statement.kind in disputes.THEIRS for statement in exchange),
    )
