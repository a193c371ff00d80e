from django.db import models
from django.utils import timezone

from games.models.game import Game


class Review(models.Model):
    """A finished game's analysis, made once. It holds no names. The row is also a worker's claim on the job."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    hindsight = models.TextField(blank=True)  # JSON; empty until it is done, and if it failed
    awaited_until = models.DateTimeField(default=timezone.now)  # closing mail waits no longer for it

    def __str__(self) -> str:
        return f"the review of {self.game_id}"
