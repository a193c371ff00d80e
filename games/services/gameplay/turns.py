"""A player's orders for play, with the questions that they answer or raise."""

import msgspec
from django.utils import timezone
from msgspec.structs import replace

from games.models import Player, Question, sql
from games.orders import kinds as o
from games.play.answers import Orders
from games.play.follow import Context, Outcome, follow
from games.play.messages import PlayPrompt
from games.services.gameplay.handlers import Origin
from games.services.gameplay.transaction import LockedGame
from games.services.refused import Refused


def open_questions(player: Player) -> list[Question]:
    """The newest first."""
    theirs = "WHERE (player_id = %s OR seat_id = %s) AND open ORDER BY id DESC"
    return sql.select(Question, theirs, player.id, player.seat_id)


def open_question(player: Player) -> Question | None:
    """The newest question that a yes or a card would answer, and that is still worth repeating."""
    return next((q for q in open_questions(player) if q.seat_id and q.code != "stale"), None)


def question_of(pending: Question | None) -> PlayPrompt | None:
    return prompt if pending and isinstance(prompt := pending.prompt, PlayPrompt) else None


def set_aside(pending: Question) -> Orders:
    """The talk and settings that came with the orders that we asked about."""
    return msgspec.convert(pending.data.get("set_aside", ()), tuple[o.Order, ...])


def play(
    locked: LockedGame, player: Player, orders: Orders, origin: Origin, latest: Question | None, asked: bool
) -> Outcome:
    """`latest` is the seat's open question, and `asked` whether it was in the mail or page that is answered."""
    if locked.paused and not locked.over:
        raise Refused("paused", "The game is paused, and so is your clock. I will write when it goes on.")
    seat, before, question = player.seat, locked.live, question_of(latest)
    written = (origin.written or timezone.now()).replace(microsecond=0)
    context = Context(
        as_of=origin.as_of,
        asked=question if asked else None,
        draft=question.draft if question else (),
        crossed=bool(before.controls[seat.suspect].plan and seat.plan_dated and written < seat.plan_dated),
    )
    outcome = follow(before, seat.suspect, orders, context)
    locked.live = replace(outcome.live, remarks=before.remarks)
    locked.update_for(player).remarks += [remark.says for remark in outcome.live.remarks[len(before.remarks) :]]
    if locked.live.controls[seat.suspect].plan != before.controls[seat.suspect].plan:
        seat.plan_dated = written
        seat.save(update_fields=["plan_dated"])
    if latest and not outcome.snag:
        locked.drop_questions(seat.suspect)
    return outcome
