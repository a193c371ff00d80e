"""The case screen's own buttons: ask, rule, re-check, and look at secrets."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.admin.blind import require, screen, user_of
from games.admin.deciding import dispute_in, way_back
from games.models import Game
from games.models.moderation import Dispute
from games.services.moderation import own_words, rulings, secret_access
from games.services.moderation.moderators import at_table
from games.services.refused import Refused
from games.web.keys import number


@contextmanager
def _reported(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        messages.error(request, str(refused))


@require_POST
def ask(request: HttpRequest, dispute: Dispute) -> HttpResponse:
    require(request, "rule_dispute")
    with _reported(request):
        rulings.ask(user_of(request), dispute, number(request.POST.get("player")) or 0, request.POST.get("text", ""))
        messages.success(request, "Your question is being mailed. You will get a mail when it is answered.")
    return redirect(way_back(dispute.game, dispute))


@require_POST
def rule(request: HttpRequest, dispute: Dispute) -> HttpResponse:
    require(request, "rule_dispute")
    form = request.POST
    with _reported(request):
        if form.get("outcome") not in (Dispute.Status.UPHELD, Dispute.Status.DISMISSED):
            raise Refused("no_outcome", "Choose Uphold or Dismiss.")
        upheld = form["outcome"] == Dispute.Status.UPHELD
        rulings.rule(user_of(request), dispute, upheld, form.get("text", ""), "to_table" in form)
        messages.success(request, f"The dispute is {dispute.status}, and your ruling is being mailed.")
    return redirect(way_back(dispute.game, dispute))


@require_POST
def recheck(request: HttpRequest, game: Game) -> HttpResponse:
    require(request, "view_game")
    dispute = dispute_in(request, game)
    with _reported(request):
        secret_access.recheck(user_of(request), game, dispute)
    return redirect(f"{way_back(game, dispute)}#check")


def look(request: HttpRequest, game: Game) -> HttpResponse:
    """The secrets are in the answer to the POST alone: no URL shows them again."""
    require(request, "view_game")
    user, dispute, title = user_of(request), dispute_in(request, game), f"Look at secrets: {game.title}"
    which = [name for name in secret_access.SECRETS if name in request.POST.getlist("which")]
    reason, back, refusal, seen = request.POST.get("reason", ""), way_back(game, dispute), "", None
    try:
        secret_access.require_may_look(at_table(user, game))
    except Refused as refused:
        response = screen(request, "admin/look.html", title, refusal=str(refused), barred=True, back=back)
        response.status_code = 403
        return response
    if request.method == "POST":
        try:
            if not which:
                raise Refused("nothing_chosen", "Tick what you need to see.")
            seen = secret_access.look(user, game, which, reason, dispute)
        except Refused as refused:
            refusal = str(refused)
    context = {"secrets": secret_access.SECRETS, "which": which, "reason": reason, "longest": own_words.LONGEST}
    return screen(request, "admin/look.html", title, refusal=refusal, seen=seen, back=back, **context)
