"""Put mail in the outbox, in the transaction that calls for it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import msgspec
from django.conf import settings

from games import jobs
from games.models import Address, Game, Mail, Pending, Player, sql
from games.outbound.facts import Notice, PlayFacts


def draft(kind: str, facts: PlayFacts | Notice, address: Address, **fields: Any) -> Mail:
    mail = Mail(kind=kind, facts=msgspec.to_builtins(facts), address=address, due_at=jobs.sweep_time(), **fields)
    mail.message_id = f"<{mail.reply_key}@{settings.CLUE_ADDRESS.partition('@')[2]}>"
    return mail


def post(mails: Sequence[Mail]) -> None:
    """Drafts of one game, at most one for each player. One task sends them, in this order."""
    if mails:
        sql.insert(mails)
        jobs.queue("send_mail", mails[0].id, 0, *(mail.id for mail in mails[1:]))


def notify(
    address: Address | None,
    kind: str,
    notice: Notice,
    *,
    game: Game | None = None,
    player: Player | None = None,
    question: Pending | None = None,
    prompted: datetime | None = None,
) -> Mail | None:
    """Send a notice, unless it is unwanted. With a player, a reply to it is read as their orders."""
    if not address or address.standing == Address.Standing.COMPLAINED:
        return None
    if game and not player and game.opt_outs.filter(address=address).exists():
        return None
    as_of = max(player.told_event, 0) if player else 0
    mail = draft(kind, notice, address, game=game, player=player, question=question, as_of=as_of, prompted=prompted)
    post([mail])
    return mail


def tell_host(game: Game, subject: str, *paragraphs: str, replies: tuple[tuple[str, str], ...] = ()) -> None:
    player = game.players.filter(address=game.host, left="").first() if game.host else None
    if not (player and player.absence == Player.Absence.UNSUBSCRIBED):
        notice = Notice(subject=subject, paragraphs=paragraphs, replies=replies if player else ())
        notify(game.host, "to_host", notice, game=game, player=player)


def drop_unsent(**which: Any) -> None:
    Mail.objects.filter(state=Mail.State.QUEUED, **which).update(state=Mail.State.DROPPED, due_at=None)
