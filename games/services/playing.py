"""A player's orders for play, with the questions that they answer or raise."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import msgspec
from django.utils import timezone
from msgspec.structs import replace

from games.models import Pending, Player, sql
from games.orders import kinds as o
from games.play.answering import Orders
from games.play.follow import Context, Outcome, follow
from games.play.sitting import Question
from games.services.desk import Desk
from games.services.refused import Refused


@dataclass(frozen=True)
class Origin:
    """Where orders came from, and so what they answer."""

    channel: Literal["mail", "web", "api"]
    as_of: int | None = None  # the last event that the mail or page knew
    question_id: int | None = None  # the question in that very mail or page; the API answers the latest
    written: datetime | None = None


def open_questions(player: Player) -> list[Pending]:
    """The newest first."""
    theirs = "WHERE (player_id = %s OR seat_id = %s) AND open ORDER BY id DESC"
    return sql.select(Pending, theirs, player.id, player.seat_id)


def open_question(player: Player) -> Pending | None:
    """The newest question that a yes or a card would answer, and that is still worth repeating."""
    return next((q for q in open_questions(player) if q.seat_id and q.code != "stale"), None)


def question_of(pending: Pending | None) -> Question | None:
    return msgspec.convert(pending.data["question"], Question) if pending and pending.seat_id else None


def set_aside(pending: Pending) -> Orders:
    """The talk and settings that came with the orders that we asked about."""
    return msgspec.convert(pending.data.get("rest", ()), tuple[o.Order, ...])


def play(desk: Desk, player: Player, orders: Orders, origin: Origin, latest: Pending | None, asked: bool) -> Outcome:
    """`latest` is the seat's open question, and `asked` whether it was in the mail or page that is answered."""
    if desk.paused and not desk.over:
        raise Refused("paused", "The game is paused, and so is your clock. I will write when it goes on.")
    seat, before, question = player.seat, desk.sitting, question_of(latest)
    written = (origin.written or timezone.now()).replace(microsecond=0)
    context = Context(
        as_of=origin.as_of,
        asked=question if asked else None,
        draft=question.draft if question else (),
        crossed=bool(before.chairs[seat.suspect].plan and seat.plan_dated and written < seat.plan_dated),
    )
    outcome = follow(before, seat.suspect, orders, context)
    desk.sitting = replace(outcome.sitting, remarks=before.remarks)
    desk.letter(player).remarks += [remark.text for remark in outcome.sitting.remarks[len(before.remarks) :]]
    if desk.sitting.chairs[seat.suspect].plan != before.chairs[seat.suspect].plan:
        seat.plan_dated = written
        seat.save(update_fields=["plan_dated"])
    if latest and not outcome.snag:
        desk.drop_questions(seat.suspect)
    return outcome
