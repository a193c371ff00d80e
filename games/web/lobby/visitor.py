"""What the lobby's pages know of whoever is looking, and how they take a form."""

import re
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.models import Address
from games.models.keys import new_key
from games.orders import kinds as o
from games.services.accounts import rate_limits
from games.services.lobby.seats import MOST_GUESTS
from games.services.refused import Refused
from games.web.networks import network_of
from games.wording import words_for

ADDRESS, MAILED = "address", "mailed"  # keys of the session
TRIES_AN_HOUR = 20  # from one network address, at each form that mails a stranger
LONGEST_LIST = 4000  # characters
_PERSON = re.compile(r"([^@]*?)([^\s<>(),;:\"@]+@[^\s<>(),;\"]*[^\s<>(),;\".])")
_AROUND_A_NAME = " \n<>(),;:.\"'"


def signed_in(request: HttpRequest) -> Address | None:
    found = Address.objects.select_related("person").filter(person__banned=False)
    return found.filter(id=request.session[ADDRESS]).first() if ADDRESS in request.session else None


def field(request: HttpRequest, name: str) -> str:
    return request.POST.get(name, "").replace("\0", "").strip()


def people_in(text: str) -> list[o.Invite]:
    """Addresses as they are pasted: with or without names, parted by commas, spaces or lines."""
    if len(text) > LONGEST_LIST or text.count("@") > MOST_GUESTS:
        raise Refused("crowded", f"That list is too long. One game can invite {MOST_GUESTS} people at most.")
    people, end, text = [], 0, re.sub(r"[^\S\n]", " ", text)
    while found := _PERSON.match(text, end):
        *unaddressed, name = re.split(r"[\n;]", found[1].strip(_AROUND_A_NAME))
        _require_nothing(" ".join(unaddressed))
        people.append(o.Invite(found[2], re.sub(r"^and\b|\bmailto$", "", name).strip(_AROUND_A_NAME)))
        end = found.end()
    _require_nothing(text[end:])
    return people


def _require_nothing(text: str) -> None:
    if rest := text.strip(_AROUND_A_NAME):
        raise Refused("bad_address", f'"{rest[:80]}" is not an email address.')


def throttle(request: HttpRequest, what: str) -> None:
    """Call it outside the transaction, so that a refused try counts too."""
    if not rate_limits.take(f"web {what}", network_of(request), TRIES_AN_HOUR, timedelta(hours=1)):
        raise Refused("too_fast", "There have been too many tries from your network. Try again in an hour.")


def only_once(request: HttpRequest) -> None:
    """In the transaction that acts on a form."""
    if field(request, "form") and not rate_limits.spend_ticket(field(request, "form")):
        raise Refused("sent_twice", "That form was sent twice. It counted once, and this is how things stand.")


def show(request: HttpRequest, template: str, refused: Refused | None = None, **context: Any) -> HttpResponse:
    """After a refusal the page comes back with the reason, and with what was typed."""
    code = refused.reason.code if refused else ""
    if refused:
        (messages.info if code == "sent_twice" else messages.error)(
            request, words_for(context.get("game"))(refused.reason)
        )
    context |= {"form_key": new_key(), "typed": request.POST if code != "sent_twice" else {}}
    return render(request, f"games/lobby/{template}.html", context, status=429 if code == "too_fast" else 200)


def to_inbox(request: HttpRequest, email: str, purpose: str) -> HttpResponse:
    request.session[MAILED] = {"email": email, "purpose": purpose}
    return redirect("check-mail")
