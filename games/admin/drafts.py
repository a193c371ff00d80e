"""What a moderator has typed on a case screen. Every button there sends all of it, so none wipes another's box."""

from django.http import HttpRequest

from games.models.moderation import Dispute
from games.services.moderation.own_words import LONGEST

FIELDS = ("text", "question", "to_table")


def kept(request: HttpRequest, dispute: Dispute) -> dict[str, str]:
    return dict(request.session.get(f"draft:{dispute.id}", {}))


def keep(request: HttpRequest, dispute: Dispute) -> None:
    typed = {name: request.POST.get(name, "")[: 2 * LONGEST] for name in FIELDS}
    if typed["text"].split() == request.POST.get("offered", "").split():
        typed["text"] = ""  # it is ours, and is worked out afresh
    _store(request, dispute, typed)


def drop(request: HttpRequest, dispute: Dispute, *names: str) -> None:
    _store(request, dispute, kept(request, dispute) | dict.fromkeys(names, ""))


def _store(request: HttpRequest, dispute: Dispute, typed: dict[str, str]) -> None:
    request.session.pop(f"draft:{dispute.id}", None)
    if any(typed.values()):
        request.session[f"draft:{dispute.id}"] = typed
