from django.db import models
from django.utils import timezone

from games.models.game import Game


class Review(models.Model):
    """A finished game's analysis, made once. It holds no names, so erasing a person leaves it alone."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    hindsight = models.TextField(blank=True)  # JSON; empty until it is done, and if it failed
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)  # when the sweep steps in; null once done
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"the review of {self.game_id}"
