"""A player's orders for play, with the questions that they answer or raise."""

from dataclasses import dataclass

from django.utils import timezone
from msgspec.structs import replace

from games.messages.gameplay import GameIsPaused
from games.models import Player, Question
from games.orders.kinds import Prefer, Show
from games.play.answers import Orders
from games.play.follow import Context, follow
from games.play.messages import PlayPrompt
from games.services.gameplay.handlers import Result, Seated, handler
from games.services.gameplay.transaction import LockedGame
from games.services.refused import Refused


@dataclass(frozen=True)
class PlayOrders:
    """All the orders for play in one message. They only make sense together."""

    orders: Orders
    question: Question | None = None  # the seat's open one
    answers_it: bool = False  # it was in the very mail or page that these answer


def open_question(locked: LockedGame, player: Player) -> Question | None:
    """The newest question that a yes or a card would answer, and that is still worth repeating."""
    return next((q for q in locked.roster.questions_to(player) if q.seat_id and q.code != "stale"), None)


def prompt_of(question: Question | None) -> PlayPrompt | None:
    return prompt if question and isinstance(prompt := question.prompt, PlayPrompt) else None


@handler()
def play(sender: Seated, moves: PlayOrders) -> Result:
    locked, origin, seat = sender.locked, sender.origin, sender.player.seat
    if locked.paused and not locked.over:
        raise Refused(GameIsPaused())
    before, prompt = locked.live, prompt_of(moves.question)
    shown = tuple(dict.fromkeys(order.card for order in moves.orders if isinstance(order, Show) and order.card))
    if shown and before.game.table.options.in_rounds and not before.view(seat.suspect).owed:  # they would rather
        rest = tuple(order for order in moves.orders if not isinstance(order, Show))
        return Result(
            changed=False, then=[*[PlayOrders(rest, moves.question, moves.answers_it)] * bool(rest), Prefer(shown)]
        )
    plan = before.controls[seat.suspect].plan
    written = (origin.written or timezone.now()).replace(microsecond=0)
    context = Context(
        as_of=origin.as_of,
        asked=prompt if moves.answers_it else None,
        draft=prompt.draft if prompt else (),
        crossed=bool(plan and seat.plan_dated and written < seat.plan_dated),
    )
    outcome = follow(before, seat.suspect, moves.orders, context)
    locked.live = replace(outcome.live, remarks=before.remarks)
    locked.update_for(sender.player).understood += outcome.understood
    new_plan = locked.live.controls[seat.suspect].plan
    if new_plan != plan:
        seat.plan_dated = written
    if not outcome.snag:
        locked.drop_questions(seat.suspect)
    return Result(
        *(remark.says for remark in outcome.live.remarks[len(before.remarks) :]),
        changed=bool(locked.live.causes) or (plan and plan.turns) != (new_plan and new_plan.turns),
        snag=outcome.snag,
        then=prompt.set_aside if prompt and outcome.answered else (),
    )
