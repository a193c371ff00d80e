"""The life of an inbound mail's row: stored, claimed, and settled in the transaction that acts on it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import IntegrityError, connection, transaction
from django.db.models import BinaryField, Func, Q, Subquery, Value
from django.utils import timezone

from games import jobs
from games.messages.dispatch import Apology
from games.models import Inbound, Mail
from games.orders import kinds as o
from games.services import notifications
from games.services.accounts import rate_limits
from games.words import Reason

MOST_ATTEMPTS = 5
PIECE = 2 * 1024 * 1024  # bytes written at once: on their way to PostgreSQL they take ten times as much memory


@dataclass(frozen=True)
class Reply:
    """A person's mail, read."""

    typed: str
    problem: Reason | None = None  # why it could not be read
    date: datetime | None = None


def keep(digest: str, mail: Mail | None, raw: bytes, **envelope: object) -> Inbound | None:
    """Store a mail and queue its handling. None for a repeat."""
    fields = {"mail": mail, "game_id": mail and mail.game_id, "due_at": jobs.sweep_time(), **envelope}
    piece = PIECE if connection.vendor == "postgresql" else len(raw) + 1
    try:
        with transaction.atomic():
            inbound = Inbound.objects.create(digest=digest, raw=raw[:piece], **fields)
            for at in range(piece, len(raw), piece):
                longer = Func(
                    "raw", Value(raw[at : at + piece]), function="", arg_joiner=" || ", output_field=BinaryField()
                )
                Inbound.objects.filter(id=inbound.id).update(raw=longer)
    except IntegrityError:
        if Inbound.objects.filter(digest=digest).exists():
            return None
        raise
    jobs.queue("handle_mail", inbound.id)
    return inbound


def beginning_of(digest: str, size: int) -> bytes:
    """Of the stored mail with that digest. The rest is left in the database."""
    beginning = Func("raw", 1, size, function="SUBSTR", output_field=BinaryField())
    return bytes(Inbound.objects.filter(digest=digest).values_list(beginning, flat=True).first() or b"")


def waiting_up_to(inbound_id: int) -> list[Inbound]:
    """This mail, after those that arrived earlier for the same game; nothing if it is handled."""
    game = Inbound.objects.filter(id=inbound_id).values("game")
    waiting = Inbound.objects.filter(Q(id=inbound_id) | Q(id__lt=inbound_id, game=Subquery(game)), state="waiting")
    found = list(waiting.select_related("mail__address").order_by("id"))
    return found if found and found[-1].id == inbound_id else []


def claim(inbound: Inbound) -> bool:
    """In a transaction: whether the mail is still to be handled. If so, nobody else can until it ends."""
    waiting = Inbound.objects.select_for_update(of=("self",), no_key=True).filter(id=inbound.id, state="waiting")
    found = [revoked for _, revoked in waiting.values_list("id", "mail__revoked")]  # "id" keeps the lock to this table
    if found and inbound.mail:
        inbound.mail.revoked = found[0] is not False  # it may have died while we waited for the game's lock
    return bool(found)


def kind_of(order: o.Order) -> str:
    return order.channel if isinstance(order, o.Talk) else str(order.__struct_config__.tag)


def settle(
    inbound: Inbound, outcome: str, orders: Iterable[o.Order] = (), state: Inbound.State = Inbound.State.HANDLED
) -> None:
    kinds = dict.fromkeys(map(kind_of, orders))
    inbound.state, inbound.outcome, inbound.orders = state, outcome, " ".join(kinds)[:200]
    inbound.due_at, inbound.handled = None, timezone.now()
    inbound.save(update_fields=["state", "outcome", "orders", "due_at", "handled"])


def forget_content(inbound: Inbound) -> None:
    """Once it is handled, for every reply address that it was sent to."""
    first = inbound.original_id or inbound.id
    rows = Inbound.objects.filter(Q(id=first) | Q(id__gt=first, original=first))
    if not rows.exclude(state=Inbound.State.HANDLED).exists():
        rows.update(raw=b"", purged=True)


@transaction.atomic
def ignore(inbound: Inbound, outcome: str) -> None:
    if claim(inbound):
        settle(inbound, outcome)


@transaction.atomic
def put_off(inbound: Inbound) -> None:
    """After a fault: try again soon, and in the end give up, so that one mail cannot hold up its game for ever."""
    if not claim(inbound):
        return
    inbound.attempts += 1
    inbound.due_at = timezone.now() + timedelta(seconds=4**inbound.attempts)
    inbound.save(update_fields=["attempts", "due_at"])
    if inbound.attempts >= MOST_ATTEMPTS:
        settle(inbound, "fault", state=Inbound.State.FAILED)
        player = inbound.mail.player if inbound.mail else None
        if player and not player.left and rate_limits.take("apology", player.id, rate_limits.PROMPTS):
            notifications.notify(player.address, Apology(), game=inbound.game, player=player)


def release(inbound: Inbound) -> None:
    """Let a held mail be handled after all."""
    inbound.state, inbound.due_at = Inbound.State.WAITING, jobs.sweep_time()
    inbound.save(update_fields=["state", "due_at"])
    jobs.queue("handle_mail", inbound.id)
