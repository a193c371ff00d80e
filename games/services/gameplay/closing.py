"""Close a round for which some orders have not come."""

from datetime import timedelta

from games.messages.rounds import MissedTheRound, SilentForRounds
from games.models import Clock, Player
from games.play import rounds
from games.services.clocks import deadlines
from games.services.clocks.quiet_hours import outside
from games.services.gameplay.absence import make_absent
from games.services.gameplay.transaction import LockedGame

LONGEST_SILENCE = timedelta(hours=48)  # at the usual pace or a brisker one


def longest_silence(clock: Clock) -> timedelta:
    return LONGEST_SILENCE * max(1, (clock.allowed or 0) / (deadlines.FOR_A_ROUND))


def close_round(locked: LockedGame, counts: bool) -> None:
    """Unless it `counts`, nobody comes closer to being absent."""
    missing = {locked.roster.seats[suspect].id: suspect for suspect in rounds.missing(locked.live)}
    for clock in (clock for clock in locked.clocks if clock.seat_id in missing):
        locked.live = locked.live.tell(missing[clock.seat_id], MissedTheRound())
        for player in locked.roster.at(missing[clock.seat_id]) if counts else ():
            _note_silence(locked, player, clock)
    locked.live = rounds.release(locked.live)


def _note_silence(locked: LockedGame, player: Player, clock: Clock) -> None:
    if not (player.present and clock.since and clock.due_at):
        return
    player.silence += int(outside(clock.since, clock.due_at, deadlines.held(clock, locked.holds)).total_seconds())
    player.save(update_fields=["silence"])
    if timedelta(seconds=player.silence) >= longest_silence(clock):
        make_absent(locked, player, Player.Absence.TIMEOUTS)
        locked.update_for(player).remarks.append(SilentForRounds(player.silence // deadlines.HOUR))
