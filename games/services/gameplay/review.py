"""The case review: a finished game laid open, and its analysis, which is made once and kept."""

import logging
import time
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

import msgspec
from django.utils import timezone

from games import jobs, store
from games.deduction.hindsight import Hindsight, look_back
from games.models import Game
from games.models.review import Review
from games.play.record import record_of
from games.play.verify import faults
from games.rules import state
from games.rules.view import SeatView
from games.services.notifications.mail import delivery
from games.wording import speaking

logger = logging.getLogger(__name__)
LEASE = timedelta(minutes=3)  # after which a worker that began an analysis is taken for dead
MOST_ATTEMPTS = 3
SLICE = 0.2  # seconds of work in one task, since a worker that also takes deadlines must soon be free for them


@dataclass(frozen=True)
class ClosedCase:
    """Every secret of a game. Only `closed_case` makes one, and only of a game that is over."""

    row: Game
    _game: state.Game

    @property
    def view(self) -> SeatView:
        """The open view: a spectator's, with the private events put back."""
        return replace(self._game.view(None), events=self._game.events)

    def faults(self) -> list[str]:
        """Against the seed. Only a player's own copy of the fingerprint can vouch for the seed itself."""
        return faults(self._game, self.view.fingerprint)

    def record(self) -> dict[str, Any]:
        with speaking("en"):  # the same file for everyone
            return record_of(self._game, self.row.id, store.roster(self.row).names)


def closed_case(row: Game) -> ClosedCase | None:
    """None for a game that is not over, or was never dealt."""
    game = store.load(row) if row.started else None
    return ClosedCase(row, game) if game and game.table.over else None


def commission(row: Game) -> None:
    """In the transaction that ends the game."""
    Review.objects.create(game=row, due_at=jobs.sweep_time())
    jobs.queue("review_case", row.id, 0)


def is_under_way(row: Game) -> bool:
    return Review.objects.filter(game=row, due_at__isnull=False).exists()


def prepare(game_id: str, attempts: int) -> None:
    """`attempts` is the count that the task was queued with: of two tasks for one attempt, only one works."""
    unfinished = Review.objects.filter(game=game_id, due_at__isnull=False)
    if not unfinished.filter(attempts=attempts).update(attempts=attempts + 1, due_at=timezone.now() + LEASE):
        return
    analysis = _analyse(game_id, unfinished.get().hindsight) if attempts < MOST_ATTEMPTS else None
    text = msgspec.json.encode(analysis).decode() if analysis else ""
    if analysis and not analysis.is_whole:  # the rest goes to the back of the queue
        unfinished.update(hindsight=text, attempts=0, due_at=jobs.sweep_time())
        jobs.queue("review_case", game_id, 0)
        return
    unfinished.update(hindsight=text, due_at=None)
    delivery.send_endings(game_id)


def _analyse(game_id: str, so_far: str) -> Hindsight | None:
    """One more slice of it. None if the solver fails, as it would again: the mail and the page do without."""
    case = closed_case(Game.objects.get(id=game_id))
    assert case
    end = time.thread_time() + SLICE
    try:
        begun = msgspec.json.decode(so_far, type=Hindsight) if so_far else None
        return look_back(case.view, so_far=begun, enough=lambda: time.thread_time() > end)
    except Exception:
        logger.exception("the case could not be analysed", extra={"game": game_id})
        return None
