"""The case screen's own buttons: ask, rule, reopen, re-check, and look at secrets."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.admin import drafts
from games.admin.blind import require, screen, user_of
from games.admin.remedy_views import dispute_in, way_back
from games.messages.moderation import SECRET_LABELS
from games.models import Game
from games.models.keys import new_key
from games.models.moderation import Dispute
from games.services.moderation import own_words, rulings, secret_access
from games.services.moderation.moderators import at_table
from games.services.refused import Refused
from games.web.keys import number
from games.wording import words_for


@contextmanager
def _reported(request: HttpRequest, game: Game) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        messages.error(request, words_for(game)(refused.reason))


@require_POST
def ask(request: HttpRequest, dispute: Dispute) -> HttpResponse:
    require(request, "rule_dispute")
    drafts.keep(request, dispute)
    with _reported(request, dispute.game):
        player = number(request.POST.get("player")) or 0
        rulings.ask(user_of(request), dispute, player, request.POST.get("question", ""))
        drafts.drop(request, dispute, "question")
        messages.success(request, "Your question is being mailed. You will get a mail when it is answered.")
    return redirect(way_back(dispute.game, dispute))


@require_POST
def rule(request: HttpRequest, dispute: Dispute) -> HttpResponse:
    require(request, "rule_dispute")
    drafts.keep(request, dispute)
    form = request.POST
    if form.get("outcome") not in (Dispute.Status.UPHELD, Dispute.Status.DISMISSED):
        messages.error(request, "Choose Uphold or Dismiss.")
        return redirect(way_back(dispute.game, dispute))
    with _reported(request, dispute.game):
        upheld = form["outcome"] == Dispute.Status.UPHELD
        rulings.rule(user_of(request), dispute, upheld, form.get("text", ""), "to_table" in form)
        drafts.drop(request, dispute, *drafts.FIELDS)
        messages.success(request, f"The dispute is {dispute.status}, and your ruling is being mailed.")
    return redirect(way_back(dispute.game, dispute))


@require_POST
def reopen(request: HttpRequest, dispute: Dispute) -> HttpResponse:
    require(request, "rule_dispute")
    with _reported(request, dispute.game):
        rulings.reopen(user_of(request), dispute)
        messages.success(request, "The dispute is open again.")
    return redirect(way_back(dispute.game, dispute))


@require_POST
def recheck(request: HttpRequest, game: Game) -> HttpResponse:
    require(request, "view_game")
    if dispute := dispute_in(request, game):
        drafts.keep(request, dispute)
    with _reported(request, game):
        secret_access.recheck(user_of(request), game, dispute)
    return redirect(f"{way_back(game, dispute)}#check")


def look(request: HttpRequest, game: Game) -> HttpResponse:
    """The secrets are in the answer to the POST alone, and its ticket counts once: no URL or reload shows them."""
    require(request, "view_game")
    user, dispute, title = user_of(request), dispute_in(request, game), f"Look at secrets: {game.title}"
    which = [name for name in secret_access.SECRETS if name in request.POST.getlist("which")]
    reason, back, words = request.POST.get("reason", ""), way_back(game, dispute), words_for(game)
    try:
        secret_access.require_may_look(at_table(user, game))
    except Refused as refused:
        response = screen(request, "admin/look.html", title, refusal=words(refused.reason), barred=True, back=back)
        response.status_code = 403
        return response
    refusal, seen = "Tick what you need to see." if request.method == "POST" and not which else "", {}
    if which:
        try:
            found = secret_access.look(user, game, which, reason, dispute, request.POST.get("ticket", ""))
            seen = {SECRET_LABELS[name]: [*map(words, lines)] for name, lines in found.items()}
        except Refused as refused:
            refusal = words(refused.reason)
    context = {"secrets": SECRET_LABELS, "which": which, "reason": reason, "longest": own_words.LONGEST}
    return screen(request, "admin/look.html", title, refusal=refusal, seen=seen, back=back, ticket=new_key(), **context)
