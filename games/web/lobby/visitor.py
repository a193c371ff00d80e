"""What the lobby's pages know of whoever is looking, and how they answer a form."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.messages.dispatch import SentTwice
from games.models import Address, Game
from games.models.keys import new_key
from games.services.accounts import rate_limits
from games.services.dispatch import Answer
from games.web.languages import ADDRESS as ADDRESS
from games.web.lobby.forms import PageForm
from games.web.networks import network_of
from games.wording import words_for
from games.words import Message

MAILED, ADMITTED = "mailed", "admitted"  # keys of the session
TRIES_AN_HOUR = 20  # from one network address, at each form that mails a stranger


def signed_in(request: HttpRequest) -> Address | None:
    found = Address.objects.select_related("person").filter(person__banned=False)
    return found.filter(id=request.session[ADDRESS]).first() if ADDRESS in request.session else None


def too_fast(request: HttpRequest, what: str) -> bool:
    """Counts every form that is sent, even one that is then refused."""
    if request.method != "POST":
        return False
    over = not rate_limits.take(f"web {what}", network_of(request), TRIES_AN_HOUR, timedelta(hours=1))
    if over:
        messages.error(request, _("There have been too many tries from your network. Try again in an hour."))
    return over


def takes(request: HttpRequest, form: PageForm) -> bool:
    """Whether the form was sent and is valid. If it is not valid, the next page says why."""
    if request.method == "POST" and not form.is_valid():
        messages.error(request, form.problem)
    return request.method == "POST" and form.is_valid()


def tell(request: HttpRequest, game: Game | None, *says: Message, level: int = messages.SUCCESS) -> None:
    words = words_for(game, on_page=True)
    for message in says:
        messages.add_message(request, level, words(message))


def refuse(request: HttpRequest, game: Game | None, why: Message) -> None:
    tell(request, game, why, level=messages.ERROR)


def settled(request: HttpRequest, game: Game | None, answer: Answer) -> bool:
    """Pass the answer on. Returns False if the form is to come back, with what was typed."""
    if isinstance(answer.snag, SentTwice):
        tell(request, game, answer.snag, level=messages.INFO)
    elif answer.snag:
        refuse(request, game, answer.snag)
        return False
    else:
        tell(request, game, *answer.update.remarks)
    return True


def show(
    request: HttpRequest, template: str, *, folder: str = "lobby", throttled: bool = False, **context: Any
) -> HttpResponse:
    context |= {"form_key": new_key(), "typed": request.POST.dict()}
    return render(request, f"games/{folder}/{template}.html", context, status=429 if throttled else 200)


def to_inbox(request: HttpRequest, email: str, purpose: str) -> HttpResponse:
    request.session[MAILED] = {"email": email, "purpose": purpose}
    return redirect("check-mail")
