"""Games that nobody moves: a pause that is forgotten, and a table where everyone is absent. Neither lasts for ever."""

from datetime import datetime

from django.utils import timezone

from games.messages.gameplay import AboutToGiveUp, PauseRanOut, StillPaused
from games.models import Hold, Player
from games.rules.referee import call_off
from games.services.accounts import rate_limits
from games.services.clocks import deadlines
from games.services.gameplay import holds
from games.services.gameplay.transaction import LockedGame


def look_after_pause(locked: LockedGame, heard: datetime) -> None:
    for pause in deadlines.pauses(locked.holds):
        lasted = heard - pause.began
        if lasted >= deadlines.LONGEST_PAUSE:
            holds.lift(locked, Hold.Reason(pause.reason))
            locked.announce(PauseRanOut(deadlines.LONGEST_PAUSE.days), mail=not locked.paused)
            continue
        forgotten = pause.reason == Hold.Reason.HOST and lasted >= deadlines.ANYONE_RESUMES_AFTER
        if forgotten and rate_limits.take("pause reminder", pause.id, 1, deadlines.LONGEST_PAUSE):
            locked.announce(StillPaused(lasted.days), mail=True)


def look_after_sleep(locked: LockedGame, heard: datetime) -> None:
    """Its players are warned first, and then have the whole notice, however late the warning was."""
    due = deadlines.sleep_ends_at(locked.roster)
    if not (due and due <= heard and locked.live.asleep):
        return
    if locked.row.warned:
        ending = call_off(locked.live.game, "asleep")
        assert isinstance(ending, tuple)
        locked.live = locked.live.after(ending, "clock")
        return
    locked.row.warned = timezone.now()
    for player in locked.roster.players:
        if player.absence != Player.Absence.UNSUBSCRIBED and player.seat.suspect in locked.live.contenders:
            locked.update_for(player).remarks.append(AboutToGiveUp(locked.row.warned + deadlines.NOTICE))
