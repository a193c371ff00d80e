"""Arranged games for the tests of the rules."""

from pathlib import Path

from games.rules import (
    EndTurn,
    MakeAccusation,
    Refusal,
    Roll,
    Setup,
    Walk,
    choose_options,
    load_edition,
    new_game,
    referee,
)
from games.words import Reason

SEED = "5eed" * 16
CLASSIC = load_edition("classic")
ENVELOPE = ("plum", "rope", "study")
WRONG = ("plum", "rope", "hall")
HANDS = {
    "scarlet": ("scarlet", "mustard", "knife", "kitchen", "ballroom", "conservatory"),
    "mustard": ("white", "green", "pipe", "wrench", "dining", "billiard"),
    "white": ("peacock", "candlestick", "revolver", "library", "lounge", "hall"),
}

DOCS = Path(__file__).parents[2] / "docs"


def example(page, language):
    """The first block in that language on a page of the docs."""
    return (DOCS / page).read_text("utf-8").split(f"```{language}\n")[1].split("```")[0]


SMALL_EDITION = example("editions.md", "toml")


class ArrangedGame:
    """A game in progress. Three seats, or two and the dummy, hold HANDS unless the set-up says otherwise."""

    def __init__(self, *options, seats=("scarlet", "mustard", "white"), **setup):
        chosen = choose_options(options)
        if chosen.edition == "classic" and seats == tuple(HANDS):
            setup = {"envelope": ENVELOPE, "hands": HANDS} | setup
        self.game = new_game(load_edition(chosen.edition), chosen, seats, SEED, Setup(**setup))

    @property
    def table(self):
        return self.game.table

    @property
    def turn(self):
        return self.table.turn.seat

    def view(self, seat):
        return self.game.view(seat)

    def take(self, ruling):
        assert not isinstance(ruling, Reason), ruling
        self.game = self.game.after(ruling)
        return ruling

    def play(self, *actions):
        """The events of these actions, each of which must be legal."""
        return [event for action in actions for event in self.take(referee(self.game, action))]

    def refuses(self, action):
        """The code of the refusal, or None."""
        ruling = referee(self.game, action)
        return ruling.code if isinstance(ruling, Refusal) else None

    def idle(self, turns=1):
        """Each seat in turn walks to a corridor square, away from the doors and the staircase."""
        board = self.table.edition.board
        for _ in range(turns):
            seat = self.turn
            if self.view(seat).boxed_in:
                self.play(EndTurn(seat))
                continue
            if self.view(seat).must_roll:
                self.play(Roll(seat))
            awkward = {*board.room_behind, *board.beside_staircase, *board.doors}
            place = min(self.view(seat).reach, key=lambda place: place in awkward)
            self.play(Walk(seat, place), *[EndTurn(seat)] * board.is_room(place))

    def blunder(self):
        return self.play(MakeAccusation(self.turn, WRONG))


def in_the_lounge(*options, tokens=None, **setup):
    """Scarlet has just walked in."""
    live = ArrangedGame(*options, tokens={"scarlet": "G19", **(tokens or {})}, **setup)
    live.play(Walk("scarlet", "lounge"))
    return live


def kinds(events):
    return [type(event).__name__ for event in events]
