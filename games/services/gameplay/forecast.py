"""Tell the host, once, when a game is on course for much more than a week."""

from datetime import timedelta

from django.utils import timezone
from msgspec.structs import replace

from games.messages.rounds import GameIsSlow
from games.models import Game, Hold
from games.rules.events import Suggested, in_force
from games.rules.state import Game as State
from games.services.clocks.quiet_hours import FOREVER, outside
from games.services.notifications import tell_host

JUDGED_AFTER, TOO_LONG = timedelta(days=3), timedelta(days=10)
SUGGESTIONS_A_SEAT = 7  # in a whole game of the pace benchmark, with the classic deck of 21 cards


def warn_if_slow(row: Game, game: State) -> None:
    """Not where the host chose long deadlines, or rules that rounds do not go with."""
    options, now = game.table.options, timezone.now()
    could_switch = not options.in_rounds and not replace(options, rounds="daily").clash()
    if row.told_slow or not row.started or now - row.started < JUDGED_AFTER or game.table.over:
        return
    if not could_switch or options.pace in ("relaxed", "none"):
        return
    pauses = row.holds.filter(reason__in=Hold.PAUSES)
    played = outside(row.started, now, [(pause.began, pause.ends or FOREVER) for pause in pauses])
    made = sum(isinstance(event, Suggested) for event in in_force(game.events))
    needed = SUGGESTIONS_A_SEAT * len(game.table.seats) * len(game.table.edition.cards) / 21
    likely = played * needed / (made + 1)
    if played >= JUDGED_AFTER and made < needed and likely > TOO_LONG:
        row.told_slow = True
        row.save(update_fields=["told_slow"])
        tell_host(row, GameIsSlow(likely.days))
