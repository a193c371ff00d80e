"""What the sweep does for lobbies, and what it throws away."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games import jobs
from games.models import Address, Game, Hold, Inbound, Letter, Mail, Pending, Person, Player, Tally
from games.models.lobby import Guest, Handover, Lobby, SignIn
from games.services.lobby import dealing, notices, seating
from games.services.lobby.gathering import GOOD_FOR, Gathering, State, gather

MAIL_KEPT = timedelta(days=30)
TALLIES_KEPT = timedelta(days=8)  # the longest ration is a week's
HOLDS_KEPT = timedelta(days=365)
BATCH = 500
FORGOTTEN = {"raw": b"", "purged": True, "sender": "", "envelope_from": None}  # the row stays, to tell a repeat
USES_OF_AN_ADDRESS = (
    (Player, "address"), (Guest, "address"), (Game, "host"), (Mail, "address"), (Handover, "address"),
    (Handover, "former"),
)  # fmt: skip


def wake(game_id: str) -> None:
    """A lobby's `wake_at` has come. Safe at any time."""
    if not Lobby.objects.filter(game=game_id).exists():
        return
    with gather(game_id) as gathering:
        lobby, now = gathering.lobby, timezone.now()
        if gathering.row.started:
            return
        if lobby.expires <= now and not (gathering.is_open and lobby.confirmed):
            _delete(gathering)
        elif lobby.expires <= now:
            why = f"The game did not begin within {GOOD_FOR.days} days of the last invitation, so it is off."
            dealing.call_off(gathering, why, tell_host=True)
        else:
            if gathering.is_open:
                _tell_host(gathering)
            gathering.save()


def _tell_host(gathering: Gathering) -> None:
    lobby, invited = gathering.lobby, gathering.guests(State.INVITED)
    bounced = [guest for guest in invited if guest.address and guest.address.standing == Address.Standing.BOUNCING]
    for guest in bounced:
        seating.unseat(gathering, guest, State.BOUNCED)
    if bounced:
        remark = "An invitation could not be delivered. The game waits for your word, or for a better address."
        notices.report(gathering, gathering.host, "an invitation bounced", remark)
    if lobby.remind_at and lobby.remind_at <= timezone.now():
        lobby.remind_at = None
        if not bounced:
            why = "I send nobody a second invitation, so a word from you may help." if invited else "It waits for you."
            remark = f"Your game has not begun. {why}"
            notices.report(gathering, gathering.host, "your game is still waiting", remark)


def _delete(gathering: Gathering) -> None:
    gathering.row.inbound.update(game=None, **FORGOTTEN)
    gathering.row.delete()


def tidy() -> None:
    """Delete what is no longer needed. The sweep calls it every hour; a full batch queues it again."""
    now = timezone.now()
    old = now - MAIL_KEPT
    replies = Inbound.objects.filter(purged=False, received__lt=old).exclude(state=Inbound.State.WAITING)
    oldest_letters = list(Letter.objects.order_by("id").values_list("id", flat=True)[:BATCH])
    sizes = [
        _batch(replies.filter(game__ended__lt=old), lambda rows: rows.update(raw=b"", purged=True)),
        _batch(replies.filter(game=None), lambda rows: rows.update(**FORGOTTEN)),
        _batch(Mail.objects.filter(game=None, created__lt=old)),
        _batch(Pending.objects.filter(game=None, created__lt=old)),
        _batch(_passers_by().filter(created__lt=old)),
        _batch(Letter.objects.filter(id__in=oldest_letters, delivered__lt=old)),
        _batch(Tally.objects.filter(at__lt=now - TALLIES_KEPT)),
        _batch(SignIn.objects.filter(expires__lt=now)),
        _batch(Session.objects.filter(expire_date__lt=now)),
        _batch(Hold.objects.filter(game=None, ends__lt=now - HOLDS_KEPT)),
    ]
    if BATCH in sizes:
        jobs.queue("tidy")


def _passers_by() -> QuerySet[Person]:
    """People of whom no game or mail speaks any more. A ban or a complaint must be remembered."""
    people = Person.objects.filter(banned=False).exclude(addresses__standing=Address.Standing.COMPLAINED)
    for model, column in USES_OF_AN_ADDRESS:
        people = people.exclude(Exists(model.objects.filter(**{f"{column}__person": OuterRef("id")})))
    return people


def _batch(rows: QuerySet[Any], dispose: Callable[[QuerySet[Any]], object] = QuerySet.delete) -> int:
    ids = list(rows.values_list("pk", flat=True)[:BATCH])
    if ids:
        with transaction.atomic():
            dispose(rows.model.objects.filter(pk__in=ids))
    return len(ids)
