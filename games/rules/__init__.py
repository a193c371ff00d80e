"""The rules of the game: pure, with no framework, clock or global chance. Names outside `__all__` are internal."""

from games.rules.actions import (
    Action,
    EndTurn,
    LookInEnvelope,
    MakeAccusation,
    MakeSuggestion,
    Roll,
    ShowCard,
    Stay,
    TakePassage,
    TurnKey,
    Walk,
)
from games.rules.cards import Edition
from games.rules.editions import load_edition
from games.rules.options import Options, choose_options
from games.rules.referee import new_game, referee
from games.rules.refusal import Refusal, SetupError
from games.rules.setup import Setup
from games.rules.state import Game
from games.rules.view import SeatView

__all__ = [
    "Action",
    "Edition",
    "EndTurn",
    "Game",
    "LookInEnvelope",
    "MakeAccusation",
    "MakeSuggestion",
    "Options",
    "Refusal",
    "Roll",
    "SeatView",
    "Setup",
    "SetupError",
    "ShowCard",
    "Stay",
    "TakePassage",
    "TurnKey",
    "Walk",
    "choose_options",
    "load_edition",
    "new_game",
    "referee",
]
