"""The life of an inbound mail's row: stored, claimed, and settled in the transaction that acts on it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games import jobs
from games.models import Inbound, Mail
from games.orders import kinds as o
from games.outbound.facts import Notice
from games.services import outbox, rations

MOST_ATTEMPTS = 5
APOLOGY = Notice(
    subject="please send that again",
    paragraphs=("A fault on our side kept me from reading your last mail, and nothing was played.",),
)


@dataclass(frozen=True)
class Reply:
    """A person's mail, read."""

    typed: str
    problem: str | None = None  # why it could not be read
    date: datetime | None = None


def keep(raw: bytes, digest: str, mail: Mail | None, **envelope: str | datetime | None) -> Inbound | None:
    """Store a mail and queue its handling. None for a repeat."""
    fields = {"raw": raw, "mail": mail, "game_id": mail and mail.game_id, "due_at": jobs.sweep_time(), **envelope}
    with transaction.atomic():
        inbound, new = Inbound.objects.get_or_create(digest=digest, defaults=fields)
        if new:
            jobs.queue("handle_mail", inbound.id)
    return inbound if new else None


def claim(inbound: Inbound) -> bool:
    """In a transaction: whether the mail is still to be handled. If so, nobody else can until it ends."""
    return bool(Inbound.objects.filter(id=inbound.id, state=Inbound.State.WAITING).update(due_at=None))


def kind_of(order: o.Order) -> str:
    return order.channel if isinstance(order, o.Talk) else str(order.__struct_config__.tag)


def settle(
    inbound: Inbound, outcome: str, orders: Iterable[o.Order] = (), state: Inbound.State = Inbound.State.HANDLED
) -> None:
    kinds = dict.fromkeys(map(kind_of, orders))
    inbound.state, inbound.outcome, inbound.orders = state, outcome, " ".join(kinds)[:200]
    inbound.due_at, inbound.handled = None, timezone.now()
    inbound.save(update_fields=["state", "outcome", "orders", "due_at", "handled"])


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
        if player and not player.left and rations.take("apology", player.id, rations.PROMPTS) is not None:
            outbox.notify(player.address, "apology", APOLOGY, game=inbound.game, player=player)


def release(inbound: Inbound) -> None:
    """Let a held mail be handled after all."""
    inbound.state, inbound.due_at = Inbound.State.WAITING, jobs.sweep_time()
    inbound.save(update_fields=["state", "due_at"])
    jobs.queue("handle_mail", inbound.id)
