"""The life of an inbound mail's row: stored, claimed, and settled in the transaction that acts on it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games import jobs
from games.models import Inbound, Mail, sql
from games.orders import kinds as o
from games.outbound.facts import Notice
from games.services.accounts import rate_limits
from games.services.notifications.mail import outbox

MOST_ATTEMPTS = 5
APOLOGY = Notice(
    subject="please send that again",
    paragraphs=("A fault on our side kept me from reading your last mail, and nothing was played.",),
)
_UP_TO = """
    LEFT JOIN games_mail ON games_mail.id = mail_id
    WHERE games_inbound.state = 'waiting' AND (games_inbound.id = %s OR (
        games_inbound.id < %s AND games_inbound.game_id = (SELECT game_id FROM games_inbound WHERE id = %s)
    )) ORDER BY games_inbound.id"""


@dataclass(frozen=True)
class Reply:
    """A person's mail, read."""

    typed: str
    problem: str | None = None  # why it could not be read
    date: datetime | None = None


def keep(raw: bytes, digest: str, mail: Mail | None, **envelope: str | datetime | None) -> Inbound | None:
    """Store a mail and queue its handling. None for a repeat."""
    fields = {"raw": raw, "mail": mail, "game_id": mail and mail.game_id, "due_at": jobs.sweep_time(), **envelope}
    inbound = Inbound(digest=digest, **fields)
    if not sql.insert_unless_taken(inbound, "digest"):
        return None
    jobs.queue("handle_mail", inbound.id)
    return inbound


def waiting_up_to(inbound_id: int) -> list[Inbound]:
    """This mail, after those that arrived earlier for the same game; nothing if it is handled."""
    found = sql.select_joined((Inbound, Mail), _UP_TO, inbound_id, inbound_id, inbound_id)
    for inbound, mail in found:
        inbound.mail = mail
    return [inbound for inbound, _ in found] if found and found[-1][0].id == inbound_id else []


def claim(inbound: Inbound) -> bool:
    """In a transaction: whether the mail is still to be handled. If so, nobody else can until it ends."""
    claiming = "UPDATE games_inbound SET due_at = NULL WHERE id = %s AND state = 'waiting' RETURNING id"
    return bool(sql.run(claiming, inbound.id))


def kind_of(order: o.Order) -> str:
    return order.channel if isinstance(order, o.Talk) else str(order.__struct_config__.tag)


def settle(
    inbound: Inbound, outcome: str, orders: Iterable[o.Order] = (), state: Inbound.State = Inbound.State.HANDLED
) -> None:
    kinds = dict.fromkeys(map(kind_of, orders))
    inbound.state, inbound.outcome, inbound.orders = state, outcome, " ".join(kinds)[:200]
    inbound.due_at, inbound.handled = None, timezone.now()
    sql.update(inbound, "state", "outcome", "orders", "due_at", "handled")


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
            outbox.notify(player.address, "apology", APOLOGY, game=inbound.game, player=player)


def release(inbound: Inbound) -> None:
    """Let a held mail be handled after all."""
    inbound.state, inbound.due_at = Inbound.State.WAITING, jobs.sweep_time()
    inbound.save(update_fields=["state", "due_at"])
    jobs.queue("handle_mail", inbound.id)
