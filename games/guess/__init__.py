"""The reader behind the exact grammar: it knows a seat's situation, and makes the best of people's own words."""

from games.guess.situation import Situation, Understanding
from games.guess.understand import understand

__all__ = ["Situation", "Understanding", "understand"]
