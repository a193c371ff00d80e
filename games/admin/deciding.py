"""The screen for a remedy: choose, read the preview, give a reason, and confirm."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from games.admin.blind import require, screen, user_of
from games.admin.remedy_forms import OFFERS, Choices
from games.admin.sight import Sight
from games.models import Game, Person
from games.models.moderation import Dispute
from games.services.moderation import bans, own_words
from games.services.moderation.moderators import at_table
from games.services.moderation.remedies import decisions
from games.services.refused import Refused
from games.web.keys import number
from games.words import listing


def dispute_in(request: HttpRequest, game: Game | None = None) -> Dispute | None:
    """The case that the moderator came from."""
    if "dispute" not in request.GET:
        return None
    return get_object_or_404(game.disputes if game else Dispute.objects, id=number(request.GET["dispute"]))


def way_back(page: Game | Person, dispute: Dispute | None) -> str:
    row = dispute or page
    return reverse(f"admin:games_{row._meta.model_name}_change", args=[row.pk])


def remedy(request: HttpRequest, game: Game, name: str) -> HttpResponse:
    require(request, "apply_remedy")
    if name not in OFFERS or not game.started:
        raise Http404
    user, dispute, sent = user_of(request), dispute_in(request, game), request.method == "POST"
    form = Choices(
        Sight(at_table(user, game), dispute), OFFERS[name].remedy, (request.POST if sent else request.GET).dict(), sent
    )
    chosen, reason, refusal, preview = form.chosen(), request.POST.get("reason", ""), "", None
    if chosen and "confirm" in request.POST:
        try:
            done = decisions.decide(user, game, chosen, reason, dispute, request.POST.get("seal", ""))
        except Refused as refused:
            refusal = str(refused)
        else:
            asked = f"{listing(done.asks, 'or')} can now agree to let you {done.terms.deed}."
            messages.success(
                request, asked if done.asks else f"Done: you decided to {done.terms.deed}. The table is being mailed."
            )
            return redirect(way_back(game, dispute))
    try:
        preview = decisions.preview(user, game, chosen) if chosen else None
    except Refused as refused:
        refusal = str(refused)
    return screen(
        request,
        "admin/remedy.html",
        f"{OFFERS[name].label}: {game.title}",
        form=form,
        refusal=refusal,
        terms=preview and preview.terms,
        asks=preview and listing(preview.asks, "or"),
        seal=preview and preview.seal,
        reason=reason,
        readers="the whole table",
        longest=own_words.LONGEST,
        back=way_back(game, dispute),
    )


def ban(request: HttpRequest, person: Person) -> HttpResponse:
    require(request, "apply_remedy")
    dispute, reason, refusal = dispute_in(request), request.POST.get("reason", ""), ""
    terms = bans.terms(person)
    if "confirm" in request.POST:
        try:
            bans.set_banned(user_of(request), person, request.POST.get("seal") == "ban", reason, dispute)
        except Refused as refused:
            refusal = str(refused)
        else:
            messages.success(request, f"Done: you decided to {terms.deed}.")
            return redirect(way_back(person, dispute))
    return screen(
        request,
        "admin/remedy.html",
        f"Lift the ban on {person.name}" if person.banned else f"Ban {person.name}",
        refusal=refusal,
        terms=terms,
        seal="lift" if person.banned else "ban",
        reason=reason,
        readers=person.name if person.banned else f"{person.name} and the tables that they leave",
        longest=own_words.LONGEST,
        back=way_back(person, dispute),
    )
