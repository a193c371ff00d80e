"""The screen for a remedy: choose, read the preview, give a reason, and confirm."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from games.admin.blind import require, screen, user_of
from games.admin.moderator_view import ModeratorView
from games.admin.remedy_forms import OFFERS, Choices
from games.models import Game, Person
from games.models.moderation import Dispute
from games.services.moderation import bans, own_words
from games.services.moderation.moderators import at_table
from games.services.moderation.remedies import decisions
from games.services.moderation.remedies.base import Terms
from games.services.refused import Refused
from games.web.keys import number
from games.wording import words_for
from games.words import Words, listing


def dispute_in(request: HttpRequest, game: Game | None = None) -> Dispute | None:
    """The case that the moderator came from."""
    if "dispute" not in request.GET:
        return None
    return get_object_or_404(game.disputes if game else Dispute.objects, id=number(request.GET["dispute"]))


def way_back(page: Game | Person, dispute: Dispute | None) -> str:
    row = dispute or page
    return reverse(f"admin:games_{row._meta.model_name}_change", args=[row.pk])


def in_words(terms: Terms, words: Words) -> dict[str, object]:
    always = (words.fill(effect, **vars(terms.deed)) for effect in terms.deed.effects)
    effects = [*map(words, terms.effects), *always]
    return {"deed": words(terms.deed), "effects": effects, "for_good": [*map(words, terms.for_good)]}


def remedy(request: HttpRequest, game: Game, name: str) -> HttpResponse:
    require(request, "apply_remedy")
    if name not in OFFERS or not game.started:
        raise Http404
    user, dispute, sent = user_of(request), dispute_in(request, game), request.method == "POST"
    case = ModeratorView(at_table(user, game), dispute)
    form, words = Choices(case, OFFERS[name].remedy, (request.POST if sent else request.GET).dict(), sent), case.words
    chosen, reason, refusal, preview = form.chosen(), request.POST.get("reason", ""), "", None
    if chosen and "confirm" in request.POST:
        try:
            done = decisions.decide(user, game, chosen, reason, dispute, request.POST.get("seal", ""))
        except Refused as refused:
            refusal = words(refused.reason)
        else:
            deed, asks = words(done.terms.deed), listing([player.name for player in done.asks], "or")
            asked, did = f"{asks} can now agree to let you {deed}.", f"Done: you decided to {deed}."
            messages.success(request, asked if asks else f"{did} The table is being mailed.")
            return redirect(way_back(game, dispute))
    try:
        preview = decisions.preview(user, game, chosen) if chosen else None
    except Refused as refused:
        refusal = words(refused.reason)
    return screen(
        request,
        "admin/remedy.html",
        f"{OFFERS[name].label}: {game.title}",
        form=form,
        refusal=refusal,
        terms=preview and in_words(preview.terms, words),
        asks=preview and listing([player.name for player in preview.asks], "or"),
        seal=preview and preview.seal,
        reason=reason,
        readers="the whole table",
        longest=own_words.LONGEST,
        back=way_back(game, dispute),
    )


def ban(request: HttpRequest, person: Person) -> HttpResponse:
    require(request, "apply_remedy")
    dispute, reason, refusal = dispute_in(request), request.POST.get("reason", ""), ""
    terms = in_words(bans.terms(person), words := words_for(None))
    if "confirm" in request.POST:
        try:
            bans.set_banned(user_of(request), person, request.POST.get("seal") == "ban", reason, dispute)
        except Refused as refused:
            refusal = words(refused.reason)
        else:
            messages.success(request, f"Done: you decided to {terms['deed']}.")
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
