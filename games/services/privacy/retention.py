"""What the sweep does for lobbies, and what it throws away."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games import jobs
from games.models import (
    Address,
    Game,
    Hold,
    Inbound,
    LocalLogin,
    LocalMail,
    Mail,
    Person,
    Player,
    Question,
    RateCounter,
    SpentTicket,
)
from games.models.lobby import Guest, Handover, Lobby, SignIn
from games.services.lobby import notices, seats, start
from games.services.lobby.transaction import GOOD_FOR, LockedLobby, State, locked_lobby

MAIL_KEPT = timedelta(days=30)
TICKETS_KEPT = timedelta(days=8)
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
    with locked_lobby(game_id) as lobby:
        row, now = lobby.row, timezone.now()
        if lobby.game.started:
            return
        if row.expires <= now and not (lobby.is_open and row.confirmed):
            _delete(lobby)
        elif row.expires <= now:
            why = f"The game did not begin within {GOOD_FOR.days} days of the last invitation, so it is off."
            start.call_off(lobby, why, tell_host=True)
        else:
            if lobby.is_open:
                _tell_host(lobby)
            lobby.save()


def _tell_host(lobby: LockedLobby) -> None:
    row, invited = lobby.row, lobby.guests(State.INVITED)
    bounced = [guest for guest in invited if guest.address and guest.address.standing == Address.Standing.BOUNCING]
    for guest in bounced:
        seats.unseat(lobby, guest, State.BOUNCED)
    if bounced:
        remark = "An invitation could not be delivered. The game waits for your word, or for a better address."
        notices.report(lobby, lobby.host, "an invitation bounced", remark)
    if row.remind_at and row.remind_at <= timezone.now():
        row.remind_at = None
        if not bounced:
            why = "I send nobody a second invitation, so a word from you may help." if invited else "It waits for you."
            remark = f"Your game has not begun. {why}"
            notices.report(lobby, lobby.host, "your game is still waiting", remark)


def _delete(lobby: LockedLobby) -> None:
    lobby.game.inbound.update(game=None, **FORGOTTEN)
    lobby.game.delete()


def tidy() -> None:
    """Delete what is no longer needed. The sweep calls it every hour; a full batch queues it again."""
    now = timezone.now()
    old = now - MAIL_KEPT
    replies = Inbound.objects.filter(purged=False, received__lt=old).exclude(state=Inbound.State.WAITING)
    oldest_letters = list(LocalMail.objects.order_by("id").values_list("id", flat=True)[:BATCH])
    sizes = [
        _batch(replies.filter(game__ended__lt=old), lambda rows: rows.update(raw=b"", purged=True)),
        _batch(replies.filter(game=None), lambda rows: rows.update(**FORGOTTEN)),
        _batch(Mail.objects.filter(game=None, created__lt=old)),
        _batch(Question.objects.filter(game=None, created__lt=old)),
        _batch(_passers_by().filter(created__lt=old)),
        _batch(LocalMail.objects.filter(id__in=oldest_letters, delivered__lt=old)),
        _batch(RateCounter.objects.filter(resets__lt=now)),
        _batch(SpentTicket.objects.filter(at__lt=now - TICKETS_KEPT)),
        _batch(LocalLogin.objects.filter(at__lt=now - TICKETS_KEPT)),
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
