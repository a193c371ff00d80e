"""The case review: a finished game laid open, and its analysis, which is made once and kept."""

import logging
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

import msgspec
from django.core.cache import cache
from django.utils import timezone

from games import store
from games.deduction.hindsight import Hindsight, look_back
from games.models import Game
from games.models.review import Review
from games.play.record import record_of
from games.play.verify import faults
from games.rules import state
from games.rules.view import SeatView

logger = logging.getLogger(__name__)
PATIENCE = timedelta(minutes=1)  # with a worker that began an analysis and may have died of it
A_DAY = 24 * 3600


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
        return faults(self._game, self.view.fingerprint)

    def record(self) -> dict[str, Any]:
        return record_of(self._game, self.row.id, store.company(self.row).names)

    def hindsight(self) -> Hindsight | None:
        """Writes no row. A page that comes before the closing mail has the analysis made for it, and cached."""
        kept = Review.objects.filter(game=self.row).values_list("hindsight", flat=True).first()
        text = kept or cache.get_or_set(f"hindsight:{self.row.id}", lambda: _analyse(self.row), A_DAY)
        return msgspec.json.decode(text, type=Hindsight) if text else None


def closed_case(row: Game) -> ClosedCase | None:
    """None for a game that is not over, or was never dealt."""
    game = store.load(row) if hasattr(row, "secret") else None
    return ClosedCase(row, game) if game and game.table.over else None


def is_settled(row: Game) -> bool:
    """Whether the analysis is done, or given up."""
    return Review.objects.filter(game=row, awaited_until__lte=timezone.now()).exists()


def prepare(row: Game) -> bool:
    """Make the analysis, unless that has been tried. False while another worker is at it."""
    _, ours = Review.objects.get_or_create(game=row, defaults={"awaited_until": timezone.now() + PATIENCE})
    if not ours:
        return is_settled(row)
    text = cache.get(f"hindsight:{row.id}") or _analyse(row)
    Review.objects.filter(game=row).update(hindsight=text, awaited_until=timezone.now())
    return True


def _analyse(row: Game) -> str:
    """Empty if it fails: the mail and the page do without."""
    try:
        case = closed_case(row)
        return msgspec.json.encode(look_back(case.view)).decode() if case else ""
    except Exception:
        logger.exception("the case could not be analysed", extra={"game": row.id})
        return ""
