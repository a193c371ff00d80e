"""The scorer's situations with no database, for tests of the reader alone."""

from functools import cache

import msgspec

from games.guess import Situation
from games.orders import Vocabulary, parse
from games.orders import kinds as o
from games.play.follow import Context, follow
from games.play.live_game import LiveGame, SeatControl
from games.play.loop import advance
from games.play.messages import PlayPrompt
from games.rules import Setup, choose_options, load_edition, new_game
from tests.guess.scoring import SITUATIONS, TABLE

CLASSIC = load_edition("classic")
PEOPLE = {"scarlet": ("Ann",), "mustard": ("Ben",), "white": ("Cat",), "green": ("Dev",)}
SEATS = {name.lower(): seat for seat, (name,) in PEOPLE.items()}


def obey(live, seat, orders, asked=None):
    """The game after those orders, and the question that they led to."""
    moves, snag = tuple(order for order in orders if isinstance(order, o.PlayOrder)), None
    if moves:
        outcome = follow(live, seat, moves, Context(asked=asked))
        live, snag = outcome.live, outcome.snag
    if o.Auto(True) in orders and not snag:
        live = live.with_control(seat, auto=True)
    return advance(live, 100), snag if isinstance(snag, PlayPrompt) else None


@cache
def arranged(name, *more):
    """The game, the writer's seat and their open question."""
    writer, start, *before = SITUATIONS[name]
    setup = msgspec.convert(TABLE | {"tokens": {"scarlet": start}}, Setup)
    game = new_game(CLASSIC, choose_options(()), PEOPLE, TABLE["seed"], setup)
    live, asked = advance(LiveGame(game, {seat: SeatControl() for seat in PEOPLE}), 100), None
    for who, text in (*before, *more):
        live, asked = obey(live, SEATS[who], parse(text, Vocabulary(CLASSIC, SEATS[who], PEOPLE)).orders)
    return live, SEATS[writer], asked


def situation(name, *more, people=PEOPLE, language="en", **changes):
    if name == "invited":
        return Situation(Vocabulary(CLASSIC, None, {"white": ("Ann",)}, language), name="Ben", role="guest", **changes)
    live, seat, asked = arranged(name, *more)
    plan = live.controls[seat].plan
    known = {"name": people[seat][0], "plan": plan and plan.orders, "asked": asked and asked.on_yes}
    return Situation(Vocabulary(CLASSIC, seat, people, language), live.game.view(seat), **known | changes)
