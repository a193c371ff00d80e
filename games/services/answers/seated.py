"""Answer a player's question. Nothing here writes: asking changes nothing."""

from collections.abc import Iterator

from games import answers, scores
from games.answers import turn
from games.answers.base import Standpoint
from games.answers.help import help_now
from games.messages import answers as m
from games.messages.person import OverviewFollows
from games.models import Clock, Game, Inbound
from games.orders import kinds as o
from games.play.live_game import LiveGame
from games.play.loop import advance
from games.play.outdated import is_outdated
from games.rules import events as e
from games.services.clocks import deadlines
from games.services.gameplay.handlers import Origin, Result, Seated, Sender, handler
from games.services.gameplay.transaction import MOST_STEPS, LockedGame
from games.services.gameplay.turns import open_question
from games.words import Message, Sentences


@handler()
def answer(sender: Seated, ask: o.Ask) -> Result:
    here = _standpoint(sender)
    return Result(answers.answer(here, ask) or Sentences(tuple(_from_rows(sender, here, ask))), changed=False)


@handler()
def give_help(sender: Seated, order: o.Help) -> Result:
    return Result(help_now(_standpoint(sender)), changed=False)


def _played_on(locked: LockedGame) -> LiveGame:
    """As it will be when the answer is read: bots and plans have played what follows from this message's orders."""
    return locked.live if locked.paused else advance(locked.live, MOST_STEPS)


def _standpoint(sender: Seated) -> Standpoint:
    locked, seat = sender.locked, sender.player.seat.suspect
    live = _played_on(locked)
    plan, question = live.controls[seat].plan, open_question(locked, sender.player)
    asked = question.prompt if question and not is_outdated(question.prompt, live, seat) else None
    return Standpoint(live.view(seat), plan.orders if plan else None, asked, locked.paused, plan.later if plan else ())


def _from_rows(sender: Seated, here: Standpoint, ask: o.Ask) -> Iterator[Message]:
    match ask.topic:
        case "deadline":
            yield from _deadline(sender, here)
        case "worked":
            yield from _last_orders(sender, here)
            yield from turn.plan(here, ask) if here.plan else ()
        case "score":
            yield score(sender, sender.locked.row)
        case "games":
            yield about_games(sender.origin)
        case _:
            raise AssertionError(f"no answer about {ask.topic}")


def _deadline(sender: Seated, here: Standpoint) -> Iterator[Message]:
    view, locked = here.view, sender.locked
    if view.table.over:
        yield from turn.whose_turn(here, o.Ask("turn"))
    elif here.paused or not (view.step or view.owed or view.between_rounds):
        yield m.AboutDeadline("paused" if here.paused else "nothing_asked")
    else:
        # A decision that this very message has brought about has no row yet.
        stored = {(clock.kind, clock.about): clock for clock in locked.clocks if clock.seat_id == sender.player.seat_id}
        live = _played_on(locked)
        asked = [clock for clock in deadlines.asked_for(live, locked.roster) if clock.seat_id == sender.player.seat_id]
        yield from dict.fromkeys(_due(stored.get((clock.kind, clock.about), clock)) for clock in asked)
        yield from [m.AboutDeadline("nothing_asked")] * (not asked)


def _due(clock: Clock) -> Message:
    if clock.allowed is None or not clock.binding:
        return m.AboutDeadline("no_clock" if clock.allowed is None else "not_awaited")
    if clock.due_at:
        return m.DueBy(clock.due_at, for_a_card=clock.kind == Clock.Kind.CARD)
    return m.AboutDeadline("stopped" if clock.since else "not_started", number=clock.allowed // deadlines.HOUR)


def _last_orders(sender: Seated, here: Standpoint) -> Iterator[Message]:
    """Those of their last reply that was more than a question, unless the seat has since played on its page."""
    player = sender.player
    replies = Inbound.objects.filter(mail__player=player).exclude(state=Inbound.State.WAITING)
    reply = replies.exclude(outcome__in=("ignored", "machine")).exclude(orders="ask").order_by("-id").first()
    own = [event.n for event in here.events if _actor(event) == player.seat.suspect]
    played = player.game.events.filter(n__in=own[:1], cause="person").values_list("at", flat=True).first()
    acted = max(filter(None, (played, player.seat.plan_dated if here.plan else None)), default=None)
    if here.question:
        yield m.AboutLastOrders("asked")
    elif not reply or (acted and acted > (reply.handled or reply.received)):
        yield m.AboutLastOrders("played" if acted else "none")
    elif reply.state == Inbound.State.HELD:
        yield m.AboutLastOrders("held")
    else:
        told = player.mails.filter(prompted=reply.received).order_by("-id").first()
        understood, refusal = (told.play.understood, told.play.refusal) if told else ((), None)
        if reply.outcome in ("accepted", "taken_up"):
            yield m.AboutLastOrders("understood" if understood else "played", items=understood)
        else:
            yield from filter(None, (m.AboutLastOrders("refused"), refusal))


def _actor(event: e.Event) -> str | None:
    if isinstance(event, e.Moved):
        return event.token if event.by in ("walk", "passage") else None
    return event.seat if isinstance(event, e.Stayed | e.Suggested | e.Shown | e.Accused | e.TurnEnded) else None


def score(sender: Sender, game: Game) -> Message:
    """A link may have been passed on, so it tells nothing of a club."""
    member = scores.member_for(game, sender.address) if sender.origin.proves_inbox else None
    return (scores.score_for(game, member) if member else scores.series_score(game)) or m.AboutGames("no_score")


def about_games(origin: Origin) -> Message:
    """A link may have been passed on, so it tells of no other game."""
    return OverviewFollows() if origin.proves_inbox else m.AboutGames("by_mail")
