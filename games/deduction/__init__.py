"""What follows from one seat's view: odds, certainties and the notebook. Names outside `__all__` are internal."""

from games.deduction.clues import ENVELOPE, FACE_UP
from games.deduction.notebooks import Cell, Notebook, OneOf, Row, notebook
from games.deduction.reasons import Certainty, certainties
from games.deduction.solver import Odds, solutions_left, solve

__all__ = [
    "ENVELOPE",
    "FACE_UP",
    "Cell",
    "Certainty",
    "Notebook",
    "Odds",
    "OneOf",
    "Row",
    "certainties",
    "notebook",
    "solutions_left",
    "solve",
]
