"""Play in rounds: everyone plans, and then each seat plays one turn with nobody asked."""

from msgspec.structs import replace

from games.play.accusations import second_thoughts
from games.play.live_game import LiveGame
from games.play.plans import keeping_later, reason_to_stop, stood_since
from games.rules.choices import step_of
from games.rules.events import Rewound, TurnEnded


def is_under_way(live: LiveGame) -> bool:
    """Whether the turn is part of a released round. A suggestion that stands ends one, as a rewind does."""
    if not live.released:
        return False
    seat, since = live.game.table.turn.seat, [event for event in live.game.events if event.n > live.released]
    ended = any(type(event) is Rewound or (type(event) is TurnEnded and event.seat == seat) for event in since)
    return not ended and not stood_since(since, live.released)


def is_open(live: LiveGame) -> bool:
    """Whether orders are being gathered for the next round."""
    table = live.game.table
    at_a_move = not table.over and step_of(table, table.turn.seat) == "move"
    return table.options.in_rounds and at_a_move and not is_under_way(live)


def missing(live: LiveGame) -> list[str]:
    """The seats whose people are at the table and have sent no orders."""
    return [seat for seat in live.contenders if not (live.controls[seat].absent or live.controls[seat].plan)]


def release(live: LiveGame) -> LiveGame:
    return replace(live, released=live.game.n)


def check_plans(live: LiveGame) -> LiveGame:
    """A round cannot stop to ask, so whatever would stop a plan is asked before it."""
    for seat in live.contenders if is_open(live) else ():
        control = live.controls[seat]
        if not (plan := control.plan) or control.absent:
            continue
        view = live.view(seat)
        doubt = second_thoughts(view, plan.orders)
        if question := keeping_later(doubt, plan) if doubt else reason_to_stop(view, plan, control.manual):
            live = live.with_control(seat, plan=None).ask(seat, question)
    return live
