"""A table of people who type their orders, with no database."""

import msgspec

from games.orders import Vocabulary, parse
from games.play.follow import Context, follow
from games.play.live_game import LiveGame, SeatControl
from games.play.loop import advance
from games.play.messages import PlayPrompt
from games.rules import Setup, choose_options, load_edition, new_game
from games.rules.events import as_json

NAMES = {"scarlet": "Ann", "mustard": "Ben", "white": "Cat", "green": "Dev"}
HANDS = {
    "scarlet": ["peacock", "rope", "wrench", "kitchen", "study"],
    "mustard": ["mustard", "pipe", "hall", "ballroom", "dining"],
    "white": ["white", "candlestick", "conservatory", "billiard"],
    "green": ["scarlet", "green", "revolver", "lounge"],
}
# From P17 a 5 reaches the Library and the Hall. The others can each walk into a room with any roll.
TOKENS = {"scarlet": "P17", "mustard": "G17", "white": "H6", "green": "Q6"}


class TypedGame:
    def __init__(self, *options, dice=(5,), tokens=(), controls=(), **setup):
        chosen = choose_options(options)
        rolls = [[die] for die in dice] if chosen.movement == "die" else []
        fixed = {
            "envelope": ["plum", "knife", "library"],
            "hands": HANDS,
            "tokens": TOKENS | dict(tokens),
            "dice": rolls,
        }
        arranged = msgspec.convert(fixed | setup, Setup)
        game = new_game(load_edition("classic"), chosen, NAMES, "ab" * 32, arranged)
        seats = {seat: SeatControl(**dict(controls).get(seat, {})) for seat in NAMES}
        self.live = advance(LiveGame(game, seats), 100)
        self.asked = {}

    def types(self, seat, text, as_of=None):
        """Returns the snag, if any. `news` and `told` are what came of it."""
        vocabulary = Vocabulary(self.table.edition, seat, {s: (name,) for s, name in NAMES.items()})
        reading = parse(text, vocabulary)
        assert reading.orders and not reading.skipped, reading
        before, asked = self.live, self.asked.pop(seat, None)
        context = Context(as_of=as_of, asked=asked, draft=asked.draft if asked else ())
        outcome = follow(LiveGame(before.game, before.controls), seat, reading.orders, context)
        self.live = advance(outcome.live, 100)
        self.asked |= self.live.questions
        if isinstance(outcome.snag, PlayPrompt):
            self.asked[seat] = outcome.snag
        self.news = [as_json(event) for event in self.live.game.events[len(before.game.events) :]]
        self.told = [remark.says for remark in self.live.remarks]
        return outcome.snag

    def plays(self, seat, text, as_of=None):
        snag = self.types(seat, text, as_of)
        assert snag is None, snag

    def others_pass_by(self):
        """Ben, Cat and Dev each step into a room and suggest nothing."""
        for seat, room in (("mustard", "dining"), ("white", "ballroom"), ("green", "ballroom")):
            view = self.view(seat)
            self.plays(seat, f"{room}, done" if view.place != room else f"go {min(view.reach, key=len)}, done")

    def happened(self, **fields):
        return any(fields.items() <= event.items() for event in self.news)

    def view(self, seat="scarlet"):
        return self.live.game.view(seat)

    def plan(self, seat="scarlet"):
        plan = self.live.controls[seat].plan
        return plan and plan.orders

    @property
    def table(self):
        return self.live.game.table

    @property
    def n(self):
        return self.live.game.n
